"""Words and sentences: what they say, and whether two say the same."""
