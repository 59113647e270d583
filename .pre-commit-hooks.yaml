# Both hooks run the worldc that is installed.
- id: worldc-check
  name: worldc check
  description: Find the faults in VEML and XML3D sources, and in the files that they use.
  # A change to any file can break a world that uses it, and pre-commit does not name deleted
  # files. So every commit checks all the sources that git tracks. As in a search of a folder,
  # they are regular files (100) that are checked out (H), and not hidden or in node_modules.
  entry: >-
    sh -c 'git ls-files -z -t --stage | sed -zn "s/^H 100[^\t]*\t//p"
    | grep -ziE "\.(veml|xml|xhtml|html?)$" | grep -zvE "(^|/)(\.|node_modules/)"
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
  exclude: (^|/)(\.|node_modules/)
  require_serial: true
