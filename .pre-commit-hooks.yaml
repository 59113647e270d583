# Both hooks run the worldc that is installed.
- id: worldc-check
  name: worldc check
  description: Find the faults in VEML and XML3D sources.
  entry: worldc check --force-exclude
  language: system
  files: (?i)\.(veml|xml|xhtml|html?)$
  require_serial: true
- id: worldc-fix
  name: worldc fix
  description: Repair the faults that have one right answer, and report the rest.
  entry: worldc fix --force-exclude
  language: system
  files: (?i)\.(veml|xml|xhtml|html?)$
  require_serial: true
