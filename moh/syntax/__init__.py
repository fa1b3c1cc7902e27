"""Reading and editing file formats: Markdown, YAML, JSON, TOML, globs and shell."""
