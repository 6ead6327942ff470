"""Turns the world into facts, and facts into their changes."""

# Importing them registers their providers.
from . import (  # noqa: F401
    combatants,
    danger,
    enemies,
    events,
    geography,
    local,
    match_state,
    possessions,
    targets,
)
