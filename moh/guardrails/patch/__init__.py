"""Patches that put a check into a hook or into CI."""
