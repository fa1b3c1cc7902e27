name: moh
description: Check agent memory, review what a pull request does to it, and fail on broken rules and open retro findings.

inputs:
  base:
    description: The commit to review against. In a pull request, its target branch; in a merge queue, the commit before it; elsewhere, no review.
    default: ""
  strict:
    description: Set to true to fail on warnings, such as stale facts.
    default: "false"
  retro:
    description: Set to false to skip `moh retro --check`.
    default: "true"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
      with:
        python-version: "3.13"
        update-environment: false
    - id: install
      name: Install moh
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/moh"
        bin="$RUNNER_TEMP/moh/bin"
        if [ "$RUNNER_OS" = Windows ]; then bin="$RUNNER_TEMP/moh/Scripts"; fi
        "$bin/pip" install --quiet "$GITHUB_ACTION_PATH"
        echo "moh=$bin/moh" >> "$GITHUB_OUTPUT"
    - name: Check memory
      shell: bash
      env:
        MOH: ${{ steps.install.outputs.moh }}
        STRICT: ${{ inputs.strict }}
      run: |
        if [ "$STRICT" = true ]; then set -- --strict; fi
        "$MOH" check --format github "$@"
    - name: Review what this branch changes
      if: ${{ !cancelled() && steps.install.outcome == 'success' && (inputs.base || github.base_ref || github.event.merge_group) }}
      shell: bash
      env:
        MOH: ${{ steps.install.outputs.moh }}
        BASE: ${{ inputs.base || github.event.merge_group.base_sha }}
      run: |
        "$MOH" review --check --format github -- "${BASE:-origin/$GITHUB_BASE_REF}"
    - name: Check for open findings
      if: ${{ !cancelled() && steps.install.outcome == 'success' && inputs.retro == 'true' }}
      shell: bash
      env:
        MOH: ${{ steps.install.outputs.moh }}
      run: |
        "$MOH" retro --check --format github
