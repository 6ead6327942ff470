"""Reads the files of a bot's folder, and no others."""

from pathlib import Path, PureWindowsPath

from .mistakes import BotError, Mistake, Source, did_you_mean

LARGEST_FILE = 2**20  # bytes
unsaved: dict[Path, str] = {}  # by resolved path: an editor's text, in place of the file's


def read_source(folder: Path, name: str, named_in: Source | None = None, line: int = 1) -> Source:
    """`name` is relative to the file that names it.

    Letter case and the kind of slash do not matter, so that a bot written on Windows runs anywhere.
    """

    def refusal(message: str, remedy: str) -> BotError:
        return BotError(Mistake(message, remedy, named_in, line))

    outside = refusal(f"{name} is outside the bot's folder", f"copy it into {folder}")
    parts = PureWindowsPath(name)
    if parts.anchor:
        raise outside
    path = named_in.path.parent if named_in else folder
    for part in parts.parts:
        if part == "..":
            if path == folder:
                raise outside
            path = path.parent
            continue
        entries = sorted(entry.name for entry in path.iterdir()) if path.is_dir() else []
        by_case = {entry.lower(): entry for entry in entries} | {entry: entry for entry in entries}
        found = next(
            (by_case[s] for s in (part, part.lower(), f"{part}.pl".lower()) if s in by_case), None
        )
        if found is None:
            remedy = did_you_mean(
                part if "." in part else f"{part}.pl", entries, "create it, or correct the name"
            )
            raise refusal(f"there is no file {part} in {path}", remedy)
        path = path / found
    if not path.resolve().is_relative_to(folder.resolve()):
        raise outside
    if not path.is_file():
        raise refusal(f"{path} is not a file", "name a file")
    if (text := unsaved.get(path.resolve())) is not None and len(text) <= LARGEST_FILE:
        return Source(path, text)
    if path.stat().st_size > LARGEST_FILE:
        raise refusal(f"{path} is larger than {LARGEST_FILE // 2**20} MB", "split it")
    try:
        source = Source(path, path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        shown = Source(path, error.object.decode(errors="replace").replace("\r\n", "\n"))
        line = error.object.count(b"\n", 0, error.start) + 1
        remedy = "save the file as UTF-8; your editor may call that its encoding"
        raise BotError(Mistake("this line is not UTF-8 text", remedy, shown, line)) from None
    except OSError as error:
        raise refusal(f"cannot read {path}: {error.strerror}", "check its permissions") from None
    if "\0" in source.text:
        raise refusal(f"{path} is not UTF-8 text", "save it as plain text in UTF-8")
    return source
