"""The stand-in game: a simulation that speaks the SC2 API."""

BUILD = 93333  # that of the game's 5.0.14. Clients choose their ids by it.
VERSION = f"5.0.14.{BUILD}"
# Raised with each release in which a recorded game would go differently.
EDITION = 2
LEVEL_MAP = "Empty128"  # any other name plays as a generated map
GENERATED_MAPS = ("Generated", "Arena")  # and these ask for one
LARGEST_MAP = 256  # as in the game
# The characters of a drawn map.
VOID, LOW_GROUND, HIGH_GROUND, RAMP, CREEP = DRAWN_CELLS = "#.^/~"
