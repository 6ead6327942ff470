"""A host's part in a checkpoint."""
