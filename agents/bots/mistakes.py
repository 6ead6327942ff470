"""Mistakes in a user's files, shown with their file, line, text and remedy."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ...errors import UserError
from ...ontology.names import suggestion

SHOWN_WIDTH = 160  # characters of a source line


@dataclass(frozen=True)
class Source:
    path: Path
    text: str

    def line(self, number: int) -> str:
        return "".join(self.text.split("\n")[number - 1 : number])

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def column_at(self, offset: int) -> int:
        return offset - self.text.rfind("\n", 0, offset)

    def mistake_at(
        self, offset: int, message: str, remedy: str, is_warning: bool = False
    ) -> "Mistake":
        line, column = self.line_at(offset), self.column_at(offset)
        return Mistake(message, remedy, self, line, is_warning, column)


@dataclass(frozen=True)
class Mistake:
    message: str
    remedy: str = ""
    source: Source | None = None
    line: int = 1
    is_warning: bool = False
    column: int = 0  # if it is known
    is_remark: bool = False  # a warning of what does no harm, shown only on request

    def __str__(self) -> str:
        level = "warning" if self.is_warning else "error"
        if self.source is None:
            lines = [f"{level}: {self.message}"]
        else:
            place = f"{self.line}:{self.column}" if self.column else self.line
            lines = [f"{self.source.path}:{place}: {level}: {self.message}"]
            text = self.source.line(self.line)
            lines.append(f"{self.line:>5} | {text.expandtabs(4)[:SHOWN_WIDTH]}")
            if 0 < self.column <= SHOWN_WIDTH:
                lines.append(f"      | {' ' * len(text[: self.column - 1].expandtabs(4))}^")
        return "\n".join([*lines, f"      = {self.remedy}"] if self.remedy else lines)


class BotError(UserError):
    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__("\n\n".join(map(str, mistakes)))
        self.mistakes = mistakes


def did_you_mean(spelling: str, known: Iterable[str], otherwise: str) -> str:
    close = suggestion(spelling, known)
    return f"did you mean {close}?" if close else otherwise
