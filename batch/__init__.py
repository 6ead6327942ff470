"""Many games, played apart from each other, here or on a cluster, and each only once."""
