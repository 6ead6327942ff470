"""What people read before they take part, and afterwards."""

from pathlib import Path

from ...agents.bots.files import read_source
from ...errors import UserError
from .design import Terms

CONSENT, PLAYER_CONSENT, DEBRIEF = "consent", "player_consent", "debrief"
_DEFAULTS = Path(__file__).with_name("texts")


def read_text(path: Path) -> str:
    if text := read_source(path.parent, path.name).text.strip():
        return text
    raise UserError(f"{path} is empty. Write in it what people are to read.")


def default_text(name: str) -> str:
    return read_text(_DEFAULTS / f"{name}.txt")


def filled_in(text: str, terms: Terms, rounds: int) -> str:
    """Any other braces are the researcher's own."""
    words = {
        "{role}": terms.role,
        "{rounds}": f"{rounds} round{'s' * (rounds != 1)}",
        "{length}": terms.length,
    }
    for blank, word in words.items():
        text = text.replace(blank, word)
    return text
