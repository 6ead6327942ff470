"""The commands that show a recorded game."""

COMMANDS = ()
