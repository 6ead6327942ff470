"""Finds out what kind of bot a path names, and reads it."""

from pathlib import Path

from .bots.bot import Bot
from .bots.mas_toml import FILE_NAME, read_mas_toml
from .bots.mistakes import BotError, Mistake


def load_bot(path: Path) -> Bot:
    """Takes a folder, a mas.toml, a .mas2g or a .test2g. Raises BotError with every mistake."""
    files = sorted(path.iterdir()) if path.is_dir() else []
    systems = [file for file in files if file.suffix.lower() == ".mas2g" and file.name[0] != "."]
    if systems and all(file.name.lower() != FILE_NAME for file in files):
        if len(systems) > 1:
            raise BotError(Mistake(f"{path} has several .mas2g files", f"name one: {systems[0]}"))
        path = systems[0]
    if path.suffix.lower() in (".mas2g", ".test2g"):
        from .goal.parser.whole_bot import read_system  # most bots need no parser

        return read_system(path)
    return read_mas_toml(path)
