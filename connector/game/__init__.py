"""The side that faces the game, over the SC2 API."""
