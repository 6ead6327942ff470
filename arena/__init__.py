"""The stand-in game: a simulation that speaks the SC2 API."""

LEVEL_MAP = "Empty128"  # any other name plays as a generated map
