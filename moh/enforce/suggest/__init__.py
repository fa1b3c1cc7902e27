"""Rules to offer: from the team's own bans, and from what the repository shows."""
