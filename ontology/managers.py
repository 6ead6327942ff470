"""The names of managers."""

import re
from collections.abc import Collection, Sequence
from itertools import count

from .names import GROUPS, respell, unit_kinds

MOST_MANAGERS = 100


def next_name(taken: Collection[str]) -> str:
    return next(name for number in count(1) if (name := f"manager{number}") not in taken)


def is_numbered(name: str) -> bool:
    return re.fullmatch(r"manager[1-9]\d*", name) is not None


def objection(names: Sequence[str]) -> str | None:
    """Why these cannot be a team's managers, if they cannot."""
    if len(names) > MOST_MANAGERS:
        return f"a team may have {MOST_MANAGERS} managers at most"
    for index, name in enumerate(names):
        if not re.fullmatch(r"[^\W\d]\w*", name):
            return f"the manager name {name!r} is not one word of letters and digits"
        if respell(name, [*unit_kinds(), *GROUPS, "all"]):
            return f"the manager name {name!r} already means a type or a group"
        if respell(name, names[:index]):
            return f"there are two managers called {name!r}"
    return None
