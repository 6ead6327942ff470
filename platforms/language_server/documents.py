"""Files as the editor has them, saved or not, and positions as it counts them."""

import re
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec, Workspace

from ...agents.bots.files import LARGEST_FILE
from ...agents.bots.mistakes import Source


class Documents:
    """A file is known by its resolved path."""

    def __init__(self, workspace: Workspace) -> None:
        self._open = {
            path: document
            for document in workspace.text_documents.values()
            if (path := path_of(document.uri))
        }
        self._codec: PositionCodec = workspace.position_codec

    @property
    def unsaved(self) -> dict[Path, str]:
        return {path: self.source(path).text for path in self._open}

    def source(self, path: Path) -> Source:
        """Empty if it cannot be read. Each line ends in a plain newline, as the compiler has it."""
        if path in self._open:
            text = self._open[path].source.encode(errors="replace").decode()
        elif path.is_file() and path.stat().st_size <= LARGEST_FILE:
            text = path.read_bytes().decode(errors="replace")
        else:
            text = ""
        return Source(path, re.sub(r"\r\n?", "\n", re.sub("^\ufeff", "", text)))

    def uri(self, path: Path) -> str:
        """As the editor spells it, if it has the file open."""
        return self._open[path].uri if path in self._open else path.as_uri()

    def offset(self, source: Source, position: types.Position) -> int:
        lines = source.text.split("\n")
        start = sum(len(line) + 1 for line in lines[: position.line])
        column = units = 0
        for character in source.line(position.line + 1):
            if (units := units + self._codec.client_num_units(character)) > position.character:
                break
            column += 1
        return min(start + column, len(source.text))

    def span(self, source: Source, start: int, end: int) -> types.Range:
        """Within one line."""
        line, first = source.line_at(start), source.text.rfind("\n", 0, start) + 1
        return self.columns(line, source.line(line), start - first, end - first)

    def columns(self, line: int, text: str, start: int, end: int) -> types.Range:
        """`line` counts from 1, and the others count the characters of its text from 0."""
        units = (self._codec.client_num_units(text[:column]) for column in (start, end))
        return types.Range(*(types.Position(line - 1, each) for each in units))


def path_of(uri: str) -> Path | None:
    """None for what is no file, such as a buffer that has never had a name."""
    return Path(path).resolve() if (path := to_fs_path(uri)) else None
