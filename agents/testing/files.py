"""Which files belong to which bot."""

from pathlib import Path

from ..bots.mas_toml import FILE_NAME

SUFFIX = ".plt"


def own_test_files(bot: Path) -> list[Path]:
    return files_within(bot.parent if bot.is_file() else bot, SUFFIX)


def bot_around(file: Path) -> Path | None:
    """The nearest folder above a file that holds a bot."""
    folders = (*file.parents, *file.resolve().parents)
    return next((folder for folder in folders if _holds_bot(folder)), None)


def files_within(folder: Path, suffix: str) -> list[Path]:
    """In subfolders too, but for hidden ones and those of other bots."""
    entries = _entries(folder)
    files = [each for each in entries if each.suffix.lower() == suffix and each.is_file()]
    for each in entries:
        if each.is_dir() and not each.is_symlink() and not _holds_bot(each):
            files += files_within(each, suffix)
    return files


def _holds_bot(folder: Path) -> bool:
    names = (each.name.lower() for each in _entries(folder))
    return any(name == FILE_NAME or name.endswith(".mas2g") for name in names)


def _entries(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*"))
