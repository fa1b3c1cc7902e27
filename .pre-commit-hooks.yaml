- id: moh-check
  name: moh check
  description: Stop lines that break an enforced rule, keep secrets and hidden text out of agent memory, and flag stale facts.
  entry: moh check --staged
  language: python
  # No `stages`: before 3.2 pre-commit rejects the new names, and since 4.0 it warns of the old ones.
  # Any commit can break a rule or make a fact stale, even one that only deletes a file.
  always_run: true
  pass_filenames: false
  # Warnings and reminders come from a hook that passes, whose output would otherwise be hidden.
  verbose: true

- id: moh-retro
  name: moh retro
  description: Fail while the repository has an open retro finding, such as tests that nothing runs.
  entry: moh retro --check
  language: python
  stages: [manual]
  always_run: true
  pass_filenames: false
