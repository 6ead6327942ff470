"""Writes a first bot: a small one of any race, or an assignment's starter with its handout."""

from collections.abc import Mapping
from pathlib import Path

from jinja2 import StrictUndefined, Template

from ..agents.goal.brood_war.names import entity_type, name_of
from ..batch.job import Bundle
from ..batch.submissions import read_bot
from ..errors import UserError
from .grading.assignment import Assignment

STARTERS = Path(__file__).with_name("starters")
HANDOUT = "handout.md"
_TASKS = ".vscode/tasks.json"
_ROLES = ("hall", "worker", "supply", "school", "soldier", "wave")
_UNITS = {
    "terran": ("commandCenter", "scv", "supplyDepot", "barracks", "marine", 30),
    "protoss": ("nexus", "probe", "pylon", "gateway", "zealot", 14),
    "zerg": ("hatchery", "drone", "overlord", "spawningPool", "zergling", 40),
}
_GOAL_NAMES = {
    "name": lambda atom: f"'{name_of(atom)}'",
    "kind": lambda atom: entity_type(name_of(atom)),
}


def starter(race: str, kind: str) -> Bundle:
    """`kind` is prolog, libraries or goal. A template that comes out empty is not for this race."""
    words = dict(zip(_ROLES, _UNITS[race], strict=True), race=race) | _GOAL_NAMES
    texts = {
        path.name.removesuffix(".jinja"): Template(
            path.read_text(encoding="utf-8"), trim_blocks=True, undefined=StrictUndefined
        ).render(words)
        for path in (STARTERS / kind).glob("*.jinja")
    }
    return Bundle({name: f"{t.strip()}\n".encode() for name, t in texts.items() if t.strip()})


def assignment_starter(assignment: Assignment, race: str | None, language: str) -> Bundle:
    """The assignment's own is in `starter`, or for GOAL in `starter-goal`."""
    required = assignment.race
    if race and required and race != required:
        raise UserError(f"{assignment.name} is for {required}. Leave out --race.")
    folder = assignment.starter(language)
    own = read_bot(folder).bot if folder.is_dir() else None
    files: Mapping[str, bytes] = (own or starter(race or required or "terran", language)).files
    if (handout := assignment.folder / HANDOUT).is_file():
        files = {**files, HANDOUT: handout.read_bytes()}
    tests = (each.source for each in assignment.unit_trials(hidden=False))
    return Bundle({**files, **{each.path.name: each.text.encode() for each in tests}})


def starters_of(assignment: Assignment) -> dict[str, Bundle]:
    """By language."""
    return {each: assignment_starter(assignment, None, each) for each in ("prolog", "goal")}


def write_new(bot: Bundle, folder: Path) -> None:
    """Never over anything. Hidden files, such as those of git, may be there."""
    try:
        if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise UserError(f"{folder} is not empty. Name a new folder.")
        bot.write(folder)
        if not (folder / _TASKS).exists():
            Bundle({_TASKS: (STARTERS / "tasks.json").read_bytes()}).write(folder)
    except OSError as error:
        raise UserError(f"Cannot write {folder}: {error.strerror}.") from None
