"""Turns the world into facts, and facts into their changes."""

# Importing them registers their providers.
from . import economy, geography, local, players, sensors, threats  # noqa: F401
