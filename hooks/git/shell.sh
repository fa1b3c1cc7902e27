(PATH=$PATH:~/.local/bin; if command -v moh >/dev/null; then moh check --staged; fi) || exit 1 # Skipped without moh.
