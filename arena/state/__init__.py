"""All that a game consists of at one loop."""
