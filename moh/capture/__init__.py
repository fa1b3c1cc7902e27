"""Finds the lasting facts in what a person typed to an agent, and saves them privately."""
