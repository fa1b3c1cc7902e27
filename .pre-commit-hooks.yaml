- id: moh-check
  name: moh check
  description: Stop lines that break an enforced rule, keep secrets and hidden text out of agent memory, and flag stale facts.
  entry: moh check --staged
  language: python
  stages: [pre-commit, pre-merge-commit, manual]
  # Any commit can break a rule or make a fact stale, even one that only deletes a file.
  always_run: true
  pass_filenames: false
  # Warnings and reminders come from a hook that passes, whose output would otherwise be hidden.
  verbose: true
  minimum_pre_commit_version: 3.2.0

- id: moh-retro
  name: moh retro
  description: Fail while the repository has an open retro finding, such as tests that nothing runs.
  entry: moh retro --check
  language: python
  stages: [manual]
  always_run: true
  pass_filenames: false
  minimum_pre_commit_version: 3.2.0
