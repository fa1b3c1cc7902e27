"""What retro reads out of conversations."""
