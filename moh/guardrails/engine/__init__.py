"""Following a command to the programs that it runs."""
