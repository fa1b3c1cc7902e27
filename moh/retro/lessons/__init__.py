"""Errors that were met and mended in two conversations, as suggestions."""
