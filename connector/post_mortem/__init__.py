"""What went wrong in a game, and when."""
