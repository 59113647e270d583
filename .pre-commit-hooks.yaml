# Both hooks run the worldc that is installed.
- id: worldc-check
  name: worldc check
  description: Find the faults in VEML and XML3D sources, and in the files that they use.
  # A change to any file can break a world that uses it, and pre-commit does not name deleted
  # files. So every commit checks all the sources that git tracks.
  entry: >-
    sh -c 'git ls-files -z | grep -ziE "\.(veml|xml|xhtml|html?)$"
    | xargs -0r worldc check --force-exclude "$@" --' sh
  language: system
  always_run: true
  pass_filenames: false
- id: worldc-fix
  name: worldc fix
  description: Repair the faults that have one right answer, and report the rest.
  entry: worldc fix --force-exclude
  args: [--]
  language: system
  files: (?i)\.(veml|xml|xhtml|html?)$
  require_serial: true
