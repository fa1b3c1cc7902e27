"""A file per check. `protocol.py` says what a check is, and `registry.py` lists them."""
