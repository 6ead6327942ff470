"""Runs unit tests, with what each test gives in place of a game."""
