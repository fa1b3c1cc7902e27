"""The scripts and tasks that a repository defines."""
