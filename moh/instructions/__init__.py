"""The files in which a team instructs its coding agents."""
