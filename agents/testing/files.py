"""Which files of tests belong to which bot."""

from pathlib import Path

SUFFIX = ".plt"


def own_test_files(bot: Path) -> list[Path]:
    """Those of its folder and subfolders, but for hidden ones and those of other bots."""
    return _within(bot.parent if bot.is_file() else bot)


def bot_around(file: Path) -> Path | None:
    """The nearest folder above a file that holds a bot."""
    folders = (*file.parents, *file.resolve().parents)
    return next((folder for folder in folders if _holds_bot(folder)), None)


def _within(folder: Path) -> list[Path]:
    files, entries = [], _entries(folder)
    for each in entries:
        if each.is_dir() and not each.is_symlink() and not _holds_bot(each):
            files += _within(each)
    return [each for each in entries if each.suffix.lower() == SUFFIX and each.is_file()] + files


def _holds_bot(folder: Path) -> bool:
    names = (each.name.lower() for each in _entries(folder))
    return any(name == "mas.toml" or name.endswith(".mas2g") for name in names)


def _entries(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*"))
