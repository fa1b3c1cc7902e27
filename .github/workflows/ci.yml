name: CI

on:
  pull_request:
  merge_group:
  push:
    branches: ["main"]

permissions: {}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run

  other-systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    env:
      PYTHON: .venv/${{ matrix.system == 'windows-latest' && 'Scripts' || 'bin' }}/python
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: "3.13"
      - name: Install
        run: |
          python -m venv .venv
          "$PYTHON" -m pip install --quiet -r requirements.lock
          "$PYTHON" -m pip install --quiet --no-deps --no-build-isolation -e .
      - name: Test
        env:
          PYTHONUTF8: "1" # For the tests' own reading of files. The tour runs moh without it.
        run: '"$PYTHON" -m pytest -q -n auto'
      - name: Take the Windows tour
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        run: .venv/Scripts/python tests/windows/tour.py
