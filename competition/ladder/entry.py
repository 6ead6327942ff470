"""Makes the zip file, with all that the ladder's container lacks."""

import io
from collections.abc import Callable, Iterator
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo, is_zipfile

from ...errors import UserError
from ...managers.libraries import LIBRARIES
from ...match.hosting import Hosting
from .playing import BOT_FOLDER, DATA_FOLDER
from .swipl import swipl_files

MOST_BYTES = 50 * 10**6
_ROOT = Path(__file__).parents[2]
_OWN = (
    "actions", "agents", "client", "competition", "connector", "managers", "match", "ontology",
    "percepts", "proto", "viewer", "world",
)  # fmt: skip
# The container compiles its own s2clientprotocol, from whatever is newest.
_CARRIED = ("lark", "pys2clientprotocol", "pyswip")
_MARK = b"An entry for AI Arena, made by sc2eis."


def write_entry(bot: Path, out: Path, swipl: Path | None, show: Callable[[str], None]) -> str:
    """Raises UserError, as for the bot's mistakes. Returns its race."""
    if out.exists() and not is_entry(out):
        raise UserError(f"{out} exists, and is not an entry to replace.")
    hosting = Hosting(bot)
    if hosting.bot.policies:
        raise UserError("An entry cannot have a policy, whose observations are compiled code.")
    files = {"run.py": Path(__file__).with_name("run.py").read_bytes()}
    files |= {f"swipl/{name}": content for name, content in swipl_files(swipl, show).items()}
    for name, path in (*_bot_files(hosting), *_own_files(), *_carried_files()):
        files[name] = path.read_bytes()
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.comment = _MARK
        archive.mkdir(DATA_FOLDER, 0o755)  # some launchers put their own log there
        for name, content in sorted(files.items()):
            (info := ZipInfo(name)).external_attr = 0o100644 << 16  # all may read it
            info.create_system = 3  # or a Windows zip's attributes would be ignored
            archive.writestr(info, content, ZIP_DEFLATED)
    if packed.tell() > MOST_BYTES:
        raise UserError(f"The entry would pass AI Arena's limit of {MOST_BYTES // 10**6} MB.")
    try:
        out.write_bytes(packed.getvalue())
    except OSError as error:
        raise UserError(f"Cannot write {out}: {error.strerror}.") from None
    return hosting.bot.settings.race


def is_entry(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return archive.comment == _MARK


def _bot_files(hosting: Hosting) -> Iterator[tuple[str, Path]]:
    """Only those that the bot reads, so that nothing else in its folder is published."""
    folder = hosting.bot.path.parent
    for path in (hosting.bot.path, *(source.path for source in hosting.host.programs.sources)):
        if path not in LIBRARIES.values():
            yield f"{BOT_FOLDER}/{path.relative_to(folder).as_posix()}", path


def _own_files() -> Iterator[tuple[str, Path]]:
    paths = [_ROOT / "__init__.py", _ROOT / "errors.py"]
    paths += (path for package in _OWN for path in (_ROOT / package).rglob("*.*"))
    for path in paths:
        if path.is_file() and path.suffix != ".pyc":
            yield f"sc2eis/{path.relative_to(_ROOT).as_posix()}", path
    yield from _licences("sc2eis")


def _carried_files() -> Iterator[tuple[str, Path]]:
    for name in _CARRIED:
        for file in distribution(name).files or ():
            if file.suffix in (".py", ".lark") and ".." not in file.parts:
                yield file.as_posix(), Path(file.locate())
        yield from _licences(name)


def _licences(name: str) -> Iterator[tuple[str, Path]]:
    for file in distribution(name).files or ():
        if file.name.startswith("LICENSE"):
            yield f"licences/{name}.txt", Path(file.locate())
