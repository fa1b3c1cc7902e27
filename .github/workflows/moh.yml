# Made by `moh init --ci github`. Results are on each run's summary page.
name: moh

on:
  pull_request:
  merge_group:
  push:
    branches: ["main"]

permissions: {}

concurrency:
  group: moh-${{ github.ref }}
  cancel-in-progress: true

jobs:
  moh:
    name: Memory and guardrails
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          fetch-depth: 0 # History tells what a branch changed, and what became of a file.
          persist-credentials: false
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          python-version: "3.13"
      - name: Install moh
        env:
          MOH_SOURCE: "."
        run: pip install --quiet -- "$MOH_SOURCE"
      - name: Check memory
        run: moh check --format github
      - name: Review what this branch changes
        if: ${{ !cancelled() && github.event_name != 'push' }}
        env:
          QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        run: moh review --check --format github "${QUEUE_BASE:-origin/$GITHUB_BASE_REF}"
      - name: Check for open findings
        if: ${{ !cancelled() }}
        run: moh retro --check --format github
