"""What every other package stands on: the project, its config, files and errors."""
