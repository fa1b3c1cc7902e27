"""What can be done with memory, a file for each action."""
