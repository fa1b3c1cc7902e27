"""`moh check`: the problems in memory, and their repairs."""
