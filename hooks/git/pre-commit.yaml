- repo: local
  hooks:
    - id: moh-check
      name: moh check
      entry: sh -c 'PATH=$PATH:~/.local/bin; if command -v moh >/dev/null; then moh check --staged; fi'
      language: system
      stages: [@STAGE@]
      always_run: true
      pass_filenames: false
      verbose: true
