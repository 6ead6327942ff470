"""Checks of an installation, and of what sc2eis assumes of the game."""
