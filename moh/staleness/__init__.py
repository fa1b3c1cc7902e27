"""What a text names, and whether the repository still has it."""
