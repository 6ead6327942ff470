"""From a player's command to what its units do."""
