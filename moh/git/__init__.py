"""Running git: commands, commits and views of a tree."""
