name: reviewer
description: Annotate pull requests with drift between Chinese and English documentation.
inputs:
  paths:
    description: Files or folders to check, one a line.
    default: "."
  since:
    description: Report only what is new since this git ref. Needs a checkout with fetch-depth 0.
    default: ""
  select:
    description: Run only these rules or families, separated by commas.
    default: ""
  fail-on:
    description: The mildest severity that fails the step (error, warning or hint).
    default: ""
  format:
    description: Any format of `reviewer check`.
    default: github
  output:
    description: Write the report to this file, not to the log.
    default: ""
  python-version:
    description: The Python that runs reviewer, 3.11 or newer.
    default: "3.13"
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    - name: Install reviewer
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # With the job's environment left alone, nothing else tells Python where its own library is.
        export LD_LIBRARY_PATH="${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -m venv "$RUNNER_TEMP/reviewer"
        "$RUNNER_TEMP"/reviewer/[bS]*/python -m pip install --quiet "$GITHUB_ACTION_PATH"
    # A check with `since` reads few pages, and uses no cached result.
    - if: inputs.since == ''
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/reviewer-cache
        key: reviewer-${{ runner.os }}-${{ github.job }}-${{ github.sha }}
        restore-keys: reviewer-${{ runner.os }}-${{ github.job }}-
    - name: Check the documents
      shell: bash
      # Inputs pass through the environment, so that a branch's name is never run as a command.
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PATHS: ${{ inputs.paths }}
        SINCE: ${{ inputs.since }}
        SELECT: ${{ inputs.select }}
        FAIL_ON: ${{ inputs.fail-on }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        export REVIEWER_CACHE_DIR="$RUNNER_TEMP/reviewer-cache"
        arguments=("--format=$FORMAT" ${SINCE:+"--since=$SINCE"} ${SELECT:+"--select=$SELECT"} ${FAIL_ON:+"--fail-on=$FAIL_ON"} --)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        if [ -n "$OUTPUT" ]; then exec > "$OUTPUT"; fi
        "$RUNNER_TEMP"/reviewer/[bS]*/reviewer check "${arguments[@]}"
