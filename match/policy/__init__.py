"""Trained policies in a whole game: their file, their squads, and their host.

This imports nothing at first, since most bots have none.
"""

HOST = f"{__package__}.host:host"
