"""Which tools are checks, and which of them a repository defines."""
