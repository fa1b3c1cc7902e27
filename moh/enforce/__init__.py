"""Rules that hold: in an agent's call, at the commit and in the pull request."""
