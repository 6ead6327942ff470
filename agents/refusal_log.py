"""The actions of a game that were refused, each with the rule that chose it."""

from collections import defaultdict
from dataclasses import dataclass

from ..ontology.model import game_clock
from ..proto import environment_pb2 as pb
from ..proto.terms import REASON_ATOMS, ActionTerm
from .compiler.programs import Programs
from .runtime.prolog import LARGEST_ID

MOST_KINDS = 20  # to tell of
_REMEMBERED = 64  # an entity's latest choices; a refusal may come long after its own


@dataclass
class Refusal:
    """All those of one rule, for one kind of action and one reason."""

    action: str  # the first, with its arguments
    reason: str
    place: str  # file:line
    loop: int  # of the first
    times: int = 0

    def __str__(self) -> str:
        when = f"{self.times} times from" if self.times > 1 else "at"
        return (
            f"{self.place}: {self.action} was refused {when} {game_clock(self.loop)}: {self.reason}"
        )


class Refusals:
    def __init__(self, programs: Programs) -> None:
        self._programs = programs
        self._sites: dict[int, dict[str, int]] = defaultdict(dict)  # by entity, then by action
        self._kinds: dict[tuple[int | None, str, str], Refusal] = {}

    def note_choice(self, key: int, site: int, actions: list[str]) -> None:
        sites = self._sites[key & LARGEST_ID]
        for action in actions:
            sites.pop(action, None)
            sites[action] = site
        while len(sites) > _REMEMBERED:
            del sites[next(iter(sites))]

    def note_frame(self, frame: pb.Frame) -> None:
        for refusal in frame.refusals:
            action = ActionTerm.of(refusal.action)
            text, name = str(action), str(action).partition("(")[0]
            sites = self._sites[refusal.entity]
            alike = (sites[each] for each in reversed(sites) if each.partition("(")[0] == name)
            site = sites.get(text, next(alike, None))  # a long text was cut short
            reason = reason_of(refusal)
            if (kind := (site, action.gist(), reason)) not in self._kinds:
                self._kinds[kind] = Refusal(text[:200], reason, self._place(site), frame.loop)
            self._kinds[kind].times += 1
        for entity in frame.deleted:
            self._sites.pop(entity, None)

    def commonest(self) -> list[Refusal]:
        return sorted(self._kinds.values(), key=lambda refusal: -refusal.times)[:MOST_KINDS]

    def _place(self, site: int | None) -> str:
        if site is None:
            return "a rule"
        source, line = self._programs.place(site)
        return f"{self._programs.file_name(source.path)}:{line}"


def reason_of(refusal: pb.Refusal) -> str:
    reason = REASON_ATOMS.get(refusal.reason) or pb.Refusal.Kind.Name(refusal.kind)
    return f"{reason} ({refusal.detail})" if refusal.detail else reason
