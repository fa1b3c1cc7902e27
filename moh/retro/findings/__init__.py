"""A finding and its life: proposed, applied or dismissed."""
