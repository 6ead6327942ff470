"""Turns a user's folder into Settings and programs."""
