"""What the checks take from Prolog, and what they give."""

from typing import NamedTuple

from ...bots.mistakes import Source


class Mention(NamedTuple):
    """Something in a program's text that may be a mistake."""

    site: int
    kind: str
    subjects: tuple[str, ...]
    program: Source


class Finding(NamedTuple):
    site: int
    message: str
    remedy: str
    is_warning: bool = True
