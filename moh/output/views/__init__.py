"""A file for each kind of result, laid out for people."""
