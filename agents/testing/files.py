"""Which files belong to which bot."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..bots.bot import Bot
from ..bots.files import read_source
from ..bots.mas_toml import FILE_NAME
from ..bots.mistakes import BotError, Mistake, Source

SUFFIX = ".plt"


def own_test_files(bot: Path) -> list[Path]:
    return files_within(bot.parent if bot.is_file() else bot, SUFFIX)


def unnamed_programs(bot: Bot, loaded: Iterable[Source]) -> list[Mistake]:
    """A warning for each .pl file that nothing loads, unless the folder has a second bot."""
    folder, warnings = bot.path.parent, []
    if bot.path.suffix.lower() != ".toml" or sum(map(_describes_bot, _entries(folder))) > 1:
        return []
    paths = {source.path.resolve() for source in loaded}
    for path in files_within(folder, ".pl"):
        name = path.relative_to(folder).as_posix()
        if path.resolve() not in paths:
            message = f"no agent runs this file: neither {bot.path.name} nor any program names it"
            remedy = f'add TYPE = "{name}" under [agents], or include it in a program'
            with suppress(BotError):  # then it is no program
                warnings.append(read_source(folder, name).mistake_at(0, message, remedy, True))
    return warnings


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


def _describes_bot(file: Path) -> bool:
    """Settings may have any name, and so may a scenario."""
    if file.suffix.lower() == ".toml":
        with suppress(BotError):
            return "agents" in read_source(file.parent, file.name).text.lower()
    return file.suffix.lower() == ".mas2g"


def _entries(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*"))
