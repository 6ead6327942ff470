"""Pairs of submissions that are alike, for a lecturer to read. No mark depends on it."""
