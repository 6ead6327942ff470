"""Running a player, and reporting what it took."""
