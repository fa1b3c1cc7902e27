"""What stands in the way of writing a file in a project."""
