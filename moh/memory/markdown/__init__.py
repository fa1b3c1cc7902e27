"""Facts as lines of Markdown: where they are, and how they are read and written."""
