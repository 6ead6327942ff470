"""The judge's process: a stepped watcher that gives each scene to Prolog agents of its own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, cast

from ...agents.bots.bot import Bot
from ...agents.bots.mistakes import Source
from ...agents.host import PrologHost
from ...agents.runtime.prolog import prolog_list
from ...client import Environment
from ...connector.game.options import STEP
from ...errors import Fault
from ...ontology.knowledge import knowledge
from ...ontology.model import game_clock
from ...ontology.names import MANAGER, manager_kinds
from ...ontology.techtree import shipped_tech_tree
from ...proto import environment_pb2 as pb
from ...proto.knowledge_pb2 import Knowledge
from ...proto.options_pb2 import GLOBAL
from ...proto.terms import (
    KNOWLEDGE,
    PERCEPTS,
    REASON_ATOMS,
    ActionTerm,
    Declaration,
    Row,
    prolog_atom,
)
from ..processes.heartbeat import Heartbeat, announce
from .error_blame import ACTIONS, CONTROL_ACTIONS, WRITINGS, is_the_bot_s, words_of
from .verdicts import DOUBT, SPOILT

_LIBRARY = Path(__file__).with_suffix(".pl")
_ALWAYS_FOLLOWED = {"gameframe", "own", "died", "killed"}
_CONTROL = 1000  # added to an objective's number, for its control's id
_SHOWN = 300  # characters of a condition's values


class Charge(NamedTuple):
    """An objective as the judge needs it. Times are loops of the game."""

    mode: str
    condition: str
    line: int
    after: int
    by: int
    lasting: int


def _receiver(message: pb.Message) -> object:
    return message.entity if message.HasField("entity") else prolog_atom(message.address)


# The arguments of the facts that judge.pl offers beside the percepts: of a unit, and of a scene.
_STATES: dict[str, Callable[[pb.Scene.Unit], tuple[object, ...]]] = {
    "doing": lambda unit: (unit.id, prolog_atom(unit.order or "none")),
    "vitality": lambda unit: (unit.id, round(100 * unit.vitality)),
}
_DEEDS: dict[str, Callable[[pb.Scene], Iterable[tuple[object, ...]]]] = {
    "did": lambda s: ((a.entity, ActionTerm.of(each)) for a in s.acts for each in a.actions),
    "refused": lambda s: (
        (r.entity, ActionTerm.of(r.action), REASON_ATOMS[r.reason]) for r in s.refusals if r.reason
    ),
    "sent": lambda s: ((m.sender, _receiver(m), prolog_atom(m.content)) for m in s.messages),
    "posts": lambda s: ((prolog_atom(p.key), prolog_atom(p.value)) for p in s.posts if p.value),
}


@dataclass(frozen=True)
class _Excerpts(Source):
    """A program made of parts of a scenario's file, whose mistakes are shown in that file."""

    original: Source
    origins: tuple[int, ...]  # for each line of the program

    def line(self, number: int) -> str:
        return self.original.line(number)

    def line_at(self, offset: int) -> int:
        return self.origins[super().line_at(offset) - 1]

    def column_at(self, offset: int) -> int:
        return 0  # an excerpt's columns are not the file's


def _program(file: Source, rules: str, rules_line: int, charges: list[Charge]) -> Source:
    lines = [(line, 1) for line in _LIBRARY.read_text(encoding="utf-8").split("\n")]

    def add(text: str, first: int, closing: str) -> None:
        lines.extend((line, first + index) for index, line in enumerate(text.split("\n")))
        lines.append((closing, lines[-1][1]))  # on a line of its own, in case of a comment

    add(rules.rstrip(), rules_line, "event :- judge_frame.")
    for number, charge in enumerate(charges, 1):
        condition = charge.condition.rstrip().removesuffix(".")
        terms = f"manager{number}, {charge.mode}, {charge.after}, {charge.lasting}"
        add(f"judge_holds(manager{number}) :- ({condition}", charge.line, ").")
        add(f"judge_objective({terms}, ({condition}", charge.line, ")).")
    texts, origins = zip(*lines, strict=True)
    return _Excerpts(file.path, "\n".join(texts), file, origins)


@cache
def welcome() -> pb.Welcome:
    facts = knowledge(shipped_tech_tree())
    return pb.Welcome(knowledge=[KNOWLEDGE[field].wrap(Knowledge, row) for field, row in facts])


class _Hearing:
    """To the Prolog host, this is the stream of a match with one manager for each objective."""

    # After a checkpoint it is shown the world afresh.
    unsaved = ("welcome", "scenes", "on_loop", "_units", "_tables", "_dismissed", "_scene")

    def __init__(self, charges: list[Charge], rules: str) -> None:
        self._words = {n: words_of(f"{rules} {c.condition}") for n, c in enumerate(charges, 1)}
        words = self._unsent_words = set[str]().union(*self._words.values())
        self._controlled = {n for n, each in self._words.items() if each & _DEEDS.keys()}
        self.welcome = welcome()
        known = {percept.name for percept in PERCEPTS.values() if percept.scope == GLOBAL}
        self.percepts = sorted(known & words | _ALWAYS_FOLLOWED)
        self.scenes: Iterable[pb.Scene] = ()
        self.on_loop: Callable[[int], None] = lambda loop: None  # comes before each scene
        self.verdicts: dict[int, tuple[bool, int, str]] = {}  # met, when, and why not
        self._deeds = {name: rows for name, rows in _DEEDS.items() if name in words}
        self._states = {name: row for name, row in _STATES.items() if name in words}
        self.view = pb.WatchRequest.CHANGES if self._states else pb.WatchRequest.BLIND
        self._units: dict[int, pb.Scene.Unit] = {}
        self._tables: dict[Declaration, dict[object, Row]] = {}  # of the keyed percepts
        self._open = dict(enumerate(charges, 1))
        self._dismissed: list[int] = []
        self._errors: dict[int, str] = {}
        self._last_error = ""
        self._scene = pb.Scene()

    def __iter__(self) -> Iterator[pb.Frame]:
        for index, scene in enumerate(self.scenes):
            self.on_loop(scene.loop)
            self._scene = scene
            if self._open:
                yield self._frame(is_first=not index)

    def _frame(self, is_first: bool) -> pb.Frame:
        scene, selves = self._scene, {}
        frame = pb.Frame(loop=scene.loop, deleted=self._dismissed)
        self._dismissed = []
        for number, charge in self._open.items():
            for id_, addresses in self._agents(number).items() if is_first else ():
                kinds = (*manager_kinds(f"manager{id_}"), *addresses)
                entity = frame.entities.add(id=id_, name=f"manager{id_}", kinds=kinds)
                entity.subscriptions.extend(self.percepts)
                selves[id_] = f"manager{number}"
            if self._is_last(charge):
                frame.messages.add(entity=number, content="judge_last")
        for address, name, row in self._news(scene):
            content = f"{name}({','.join(map(str, row))})"
            frame.messages.add(address=address, content=content)
            if name in WRITINGS:
                self._unsent_words = self._unsent_words - words_of(content)
        ids, types = prolog_list(selves), prolog_list(selves.values())
        own = f"local(self,[1,2],{ids},[{ids},{types}],[])"
        frame.columns = prolog_list([own, *self._columns(scene.changes)])
        return frame

    def _columns(self, changes: pb.Changes) -> Iterator[str]:
        """The items of Frame.columns."""
        deleted, added = _rows(changes.deleted), _rows(changes.added)
        for percept in {**deleted, **added}:
            gone, new = deleted.get(percept, []), added.get(percept, [])
            if not percept.keyed:
                lists = (prolog_list(map(percept.prolog, rows)) for rows in (gone, new))
                yield f"global({percept.name},{','.join(lists)})"
                continue
            table = self._tables.setdefault(percept, {})
            for row in gone:
                del table[row[0]]
            table |= {row[0]: row for row in new}
            columns = prolog_list(
                argument.column_text(row[n] for row in table.values())
                for n, argument in enumerate(percept.arguments)
            )
            yield f"keyed({percept.name},{[n + 1 for n in percept.positions]},{columns})"

    def _agents(self, number: int) -> dict[int, list[str]]:
        """An objective's and its control's, by id, with the addresses that each listens to."""
        agents = {number: sorted(self._words[number] & _DEEDS.keys())}
        return agents | ({number + _CONTROL: ["control"]} if number in self._controlled else {})

    def _news(self, scene: pb.Scene) -> Iterator[tuple[str, str, tuple[object, ...]]]:
        """Each is an address, a name and arguments."""
        self._units |= {unit.id: unit for unit in scene.units}
        for gone in scene.gone:
            del self._units[gone]
        for name, row in self._states.items():
            yield from (("all", name, row(u)) for u in self._units.values() if u.side == "self")
        for name, rows in self._deeds.items():
            yield from ((name, name, row) for row in rows(scene))
            if name in ACTIONS:
                yield from (("control", name, row) for row in islice(rows(scene), CONTROL_ACTIONS))

    def _is_last(self, charge: Charge) -> bool:
        return bool(self._scene.outcome) or self._scene.loop + STEP > charge.by

    def reply(self, reply: pb.Reply) -> None:
        posts = {post.key: post.value for post in reply.posts}
        shown = {r.entity: r.text[:_SHOWN] for r in reply.reports if r.kind == pb.Report.PRINT}
        for report in reply.reports:
            if report.kind != pb.Report.PRINT:
                self._last_error = report.text or self._last_error  # a repeat has no text
                if str(report.entity) not in posts:
                    self._errors.setdefault(report.entity, self._last_error)
        for number, charge in list(self._open.items()):
            is_decided = posts.get(str(number)) == "decided"
            if is_decided or self._is_last(charge):
                why = self._objection(number, charge, is_decided, shown.get(number, ""))
                self.verdicts[number] = (not why, self._scene.loop, why)
                self._dismissed += self._agents(number)
                del self._open[number]

    def _objection(self, number: int, charge: Charge, is_decided: bool, values: str) -> str:
        """Empty if the objective is met. An error never meets one, as a bot may cause it."""
        scene, now = self._scene, game_clock(self._scene.loop)
        if is_decided:
            verb = {"always": "Untrue", "never": "Happened"}.get(charge.mode)
            return f"{verb} at {now}: {values}" if verb else ""
        if number in self._errors:
            error, has_erred = self._errors[number], number + _CONTROL in self._errors
            is_spoilt = number in self._controlled and is_the_bot_s(
                error, has_erred, self._unsent_words
            )
            return f"{SPOILT if is_spoilt else DOUBT}: {error}"
        ended = f"The game ended at {now}, before {game_clock(charge.by)}"
        is_early = scene.loop + STEP <= charge.by
        if charge.mode == "eventually":
            return f"{ended if is_early else f'Not by {game_clock(charge.by)}'}: {values}"
        return ended if is_early and scene.outcome != pb.VICTORY else ""


def _rows(percepts: Iterable[Any]) -> dict[Declaration, list[Row]]:
    rows: dict[Declaration, list[Row]] = {}
    for fact in percepts:
        percept = PERCEPTS[fact.WhichOneof("kind")]
        rows.setdefault(percept, []).append(percept.row(getattr(fact, percept.field)))
    return rows


def judge(heartbeat: Heartbeat) -> None:
    """Announces that it is watching, and at the end the verdicts."""
    path, text, rules, rules_line, rows, address, token, checkpoints = heartbeat.orders.get()
    charges = [Charge(*row) for row in rows]
    hearing = _Hearing(charges, rules)
    settings = pb.Settings(race="random")
    settings.subscriptions[MANAGER].names.extend(hearing.percepts)
    program = _program(Source(Path(path), text), rules, rules_line, charges)
    bot = Bot(Path(path), settings, {MANAGER: program}, has_guests=True)
    host = PrologHost(bot, lambda text: None)
    with Environment(address, token) as environment:
        hearing.scenes = environment.watch(
            hearing.percepts, stepped=True, by_second=True, view=hearing.view
        )
        announce(warnings=[str(warning) for warning in host.warnings])
        if checkpoints:
            from ..checkpoints.child_side import ChildCheckpoints

            saver = ChildCheckpoints(heartbeat, host, checkpoints, hearing=hearing)
            hearing.on_loop = saver.before_frame
        host.run(cast(Any, hearing))
    if len(hearing.verdicts) < len(charges):
        raise Fault("The judge did not see the end of the game.")
    announce(verdicts=[verdict for _, verdict in sorted(hearing.verdicts.items())])
