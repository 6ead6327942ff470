"""The game's figures and ids, and the arena's own rules, as records and arrays."""
