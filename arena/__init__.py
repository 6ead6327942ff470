"""The stand-in game: a simulation that speaks the SC2 API."""
