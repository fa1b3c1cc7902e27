"""Any agent that has no folder of its own here."""
