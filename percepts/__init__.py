"""Turns the world into facts, and facts into their changes."""

# Importing them registers their providers.
from . import enemies, events, geography, local, match_state, possessions  # noqa: F401
