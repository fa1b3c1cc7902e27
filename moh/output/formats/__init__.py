"""A file for each output format."""
