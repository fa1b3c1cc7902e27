"""Giving a fact at the moment that the agent acts on what it is about."""
