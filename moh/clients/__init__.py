"""Coding agents, a folder for each: its hooks, its log and its settings."""
