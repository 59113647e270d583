name: worldc check
description: Checks VEML and XML3D worlds, annotates the pull request, and lists all findings in the job's summary.

inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: "."
  options:
    description: Further options of `worldc check`, separated by spaces.
    default: ""
  archive:
    description: The path or URL of worldc's portable archive. The default is the release of this action's version.
    default: ""

runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/check.sh"'
      env:
        WORLDC_PATHS: ${{ inputs.paths }}
        WORLDC_OPTIONS: ${{ inputs.options }}
        WORLDC_ARCHIVE: ${{ inputs.archive }}
        WORLDC_REPOSITORY: ${{ github.action_repository || github.repository }}
