case ${0##*/} in *pre-commit*) # One script may serve several hooks.
  (PATH=$PATH:~/.local/bin; if command -v moh >/dev/null; then moh check --staged; fi) || exit 1 # Skipped without moh.
esac # Only before a commit.
