"""People in a game: playing, and studies."""
