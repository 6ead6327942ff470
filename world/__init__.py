"""One player's view of the game over time."""
