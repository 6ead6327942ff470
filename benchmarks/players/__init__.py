"""The bots that are timed."""
