name: Check levels with collide
description: Builds collide, checks maps against rules, and annotates each finding.
inputs:
  paths:
    description: The maps and folders to check, one on each line.
    default: .
  options:
    description: More options for collide check, separated by white space, such as --strict.
    default: ''
  html:
    description: A file for the HTML report.
    default: ''
  sarif:
    description: A file for the SARIF report.
    default: ''
runs:
  using: composite
  steps:
    - name: Build collide
      shell: bash
      run: '"$GITHUB_ACTION_PATH/build.sh"'
    - name: Check the levels
      shell: bash
      # Inputs reach the script as variables, so the shell never reads them as code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_HTML: ${{ inputs.html }}
        INPUT_SARIF: ${{ inputs.sarif }}
      run: '"$GITHUB_ACTION_PATH/check.sh"'
