"""Finds out what kind of bot a path names, and reads it."""

from pathlib import Path

from .bot import Bot
from .mas_toml import read_mas_toml


def load_bot(path: Path) -> Bot:
    """Raises BotError with every mistake found."""
    return read_mas_toml(path)
