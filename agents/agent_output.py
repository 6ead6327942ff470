"""What agents print, their errors and their traces, as lines for people and as Reports."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..ontology.model import LOOPS_PER_SECOND, game_clock
from ..proto import environment_pb2 as pb
from ..proto.terms import ActionTerm
from .bots.mistakes import Mistake
from .compiler.programs import Programs
from .refusal_log import reason_of
from .runtime.limits import LIMITS
from .runtime.prolog import LARGEST_ID, Record

MOST_SKIPS = 8  # to show for one cycle
_GRAVITIES = {"error": pb.Report.ERROR, "retired": pb.Report.RETIRED}


class _Entry(NamedTuple):
    key: int
    kind: pb.Report.Kind
    text: str
    is_new: bool = True


@dataclass
class Error:
    """All those of one kind at one site."""

    mistake: Mistake
    wording: str
    loop: int  # of the first
    times: int = 0


class Journal:
    def __init__(self, programs: Programs, show: Callable[[str], None]) -> None:
        self._programs, self._show = programs, show
        self.loop, self.rate = 0, LOOPS_PER_SECOND
        self._printed: dict[int, str] = defaultdict(str)
        self._traces: dict[int, list[str]] = defaultdict(list)
        self._last_traces: dict[int, list[str]] = {}
        self._errors: list[_Entry] = []
        self.errors: dict[tuple[str, ...], Error] = {}
        self._notes: list[tuple[int, str]] = []
        self._reported: set[tuple[str, ...]] = set()
        self._print_budget = LIMITS["printed"].value

    def note(self, record: Record) -> None:
        match record:
            case ["print", entity, text]:
                if self._print_budget > 0:
                    self._printed[int(entity)] += text
                    self._print_budget -= len(text)
                    if self._print_budget <= 0:
                        self.note(["error", entity, "none", "limit", "printed"])
            case ["error" | "retired" as gravity, entity, site, kind, *subjects]:
                error = (site, kind, subjects[0] if kind == "limit" else "")
                is_new = False
                if error not in self.errors:
                    mistake = self._programs.mistake(site, kind, *subjects)
                    self.errors[error] = Error(mistake, str(mistake), self.loop)
                    is_new = self._is_new(str(mistake))  # two sites may share a line
                self.errors[error].times += 1
                self._errors.append(
                    _Entry(int(entity), _GRAVITIES[gravity], self.errors[error].wording, is_new)
                )
            case ["warning", entity, site, kind, *subjects]:
                if self._is_new(site, kind):
                    self._printed[int(entity)] += (
                        f"{self._programs.mistake(site, kind, *subjects)}\n"
                    )
            case ["trace", entity, "skipped", site, action, reason]:
                if len(lines := self._traces[int(entity)]) < MOST_SKIPS:
                    lines.append(f"{self._place(site)} skips {action}: {reason}")
            case ["trace", entity, "chosen", site, *actions]:
                doing = ", ".join(actions) or "nothing"
                self._traces[int(entity)].append(f"{self._place(site)} does {doing}")
            case ["trace", entity, "none"]:
                self._traces[int(entity)].append("no rule gives a possible action")

    def note_complaint(self, text: str) -> None:
        """One of the connector's, about the last reply."""
        self._errors.append(_Entry(0, pb.Report.ERROR, f"error: {text}", self._is_new(text)))

    def note_refusal(self, refusal: pb.Refusal) -> None:
        action = ActionTerm.of(refusal.action)
        self._notes.append((refusal.entity, f"{action} failed: {reason_of(refusal)}"))

    def forget(self, entity: int) -> None:
        self._last_traces.pop(entity, None)

    def close_frame(self, frame: pb.Frame, name_of: Callable[[int], str], reply: pb.Reply) -> None:
        """A trace is shown only when it differs from that of the agent's last cycle."""
        traces = [
            (e, lines) for e, lines in self._traces.items() if self._last_traces.get(e) != lines
        ]
        self._last_traces.update(traces)
        entries = [
            *(_Entry(0, pb.Report.PRINT, text) for text in self._programs.notices),
            *(_Entry(entity, pb.Report.TRACE, text) for entity, text in self._notes),
            *(_Entry(entity, pb.Report.PRINT, text) for entity, text in self._printed.items()),
            *(_Entry(entity, pb.Report.TRACE, "\n".join(lines)) for entity, lines in traces),
            *self._errors,
        ]
        lines = []
        for entity, kind, text, is_new in entries:
            told = self._programs.without_folders(text) if is_new or frame.tracing else ""
            reply.reports.add(entity=entity & LARGEST_ID, kind=kind, text=told)
            clock = game_clock(math.ceil(frame.loop * (LOOPS_PER_SECOND / self.rate)))
            prefix = f"[{clock} {name_of(entity)}]"
            if kind not in _GRAVITIES.values():
                lines += [f"{prefix} {line}" for line in text.splitlines()]
            elif is_new:
                lines.append(f"{prefix} {text}")
        if lines:
            self._show("\n".join(lines))
        for pending in (
            self._printed,
            self._traces,
            self._errors,
            self._notes,
            self._programs.notices,
        ):
            pending.clear()

    def _is_new(self, *error: str) -> bool:
        is_new = error not in self._reported
        self._reported.add(error)
        return is_new

    def _place(self, site: str) -> str:
        source, line = self._programs.place(int(site))
        return f"{self._programs.file_name(source.path)}:{line}"
