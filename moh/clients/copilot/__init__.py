"""GitHub Copilot: its CLI, its cloud agent, and VS Code."""
