moh-check:
  run: PATH=$PATH:~/.local/bin; if command -v moh >/dev/null; then moh check --staged; fi
