"""What a watcher can learn of a mind."""
