"""The actions of a game that were refused, each with the rule that chose it."""

from dataclasses import dataclass

from ..ontology.model import game_clock
from ..proto import environment_pb2 as pb
from ..proto.terms import REASON_ATOMS, ActionTerm, prolog_atom
from .compiler.programs import Programs
from .runtime.prolog import Runtime, prolog_list

MOST_KINDS = 20  # to tell of


@dataclass
class Refusal:
    """All those of one rule, for one kind of action and one reason."""

    action: str  # the first, with its arguments
    reason: str
    file: str  # empty if the rule is not known
    line: int
    loop: int  # of the first
    times: int = 0

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file else "a rule"
        when = f"{self.times} times from" if self.times > 1 else "at"
        return f"{place}: {self.action} was refused {when} {game_clock(self.loop)}: {self.reason}"


class Refusals:
    def __init__(self, programs: Programs, runtime: Runtime) -> None:
        self._programs, self._runtime = programs, runtime
        self.kinds: dict[tuple[str, str, str], Refusal] = {}

    def note_frame(self, frame: pb.Frame) -> None:
        """Before the frame's turns, in which agents choose anew."""
        if not frame.refusals:
            return
        actions = [ActionTerm.of(refusal.action) for refusal in frame.refusals]
        asked = prolog_list(map(_question, frame.refusals, actions))
        sites = self._runtime.call("coverage", "tell_choosers", asked)
        for refusal, action, (site,) in zip(frame.refusals, actions, sites, strict=True):
            reason = reason_of(refusal)
            if (kind := (site, action.gist(), reason)) not in self.kinds:
                self.kinds[kind] = Refusal(
                    str(action)[:200], reason, *self._place(site), frame.loop
                )
            self.kinds[kind].times += 1

    def commonest(self) -> list[Refusal]:
        return sorted(self.kinds.values(), key=lambda refusal: -refusal.times)[:MOST_KINDS]

    def _place(self, site: str) -> tuple[str, int]:
        if site == "none":
            return "", 0
        source, line = self._programs.place(int(site))
        return self._programs.file_name(source.path), line


def _question(refusal: pb.Refusal, action: ActionTerm) -> str:
    first = next(iter(action.arguments), "")
    word = prolog_atom(first if isinstance(first, str) else "")
    return f"chooser({refusal.entity},{action.declaration.name},{word})"


def reason_of(refusal: pb.Refusal) -> str:
    reason = REASON_ATOMS.get(refusal.reason) or pb.Refusal.Kind.Name(refusal.kind)
    return f"{reason} ({refusal.detail})" if refusal.detail else reason
