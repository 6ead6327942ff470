"""The map, and what is worked out from its grids."""
