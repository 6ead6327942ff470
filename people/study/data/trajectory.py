"""A round frame by frame: the participant's side of the game, and what each player did."""

import asyncio
import math
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from ....client.team import Percepts
from ....match.alongside import alongside
from ....match.side import Side
from ....ontology.model import LOOPS_PER_SECOND
from ....proto import environment_pb2 as pb
from ....proto.percepts_pb2 import Score
from ....proto.terms import ActionTerm
from ...play.in_process_client import stream
from .store import Step, Store, as_json

_STEPS_AT_ONCE = 28  # five seconds
_LAST_SCENE_SECONDS = 5


class Trajectory:
    def __init__(self, store: Store, round_: int, participant: str) -> None:
        """`participant` is the name of their host."""
        self._store, self._round, self._participant = store, round_, participant
        self._percepts = Percepts()
        self._units: dict[int, pb.Scene.Unit] = {}
        self._score: int | None = None
        self._states: list[tuple[int, int, str]] = []  # loop, reward and state, not yet written
        self._deeds: dict[bool, deque[pb.Deed]] = defaultdict(deque)  # by whether the participant's

    @asynccontextmanager
    async def following(self, sides: Sequence[Side]) -> AsyncIterator[None]:
        """The first side is the participant's. A stepped watcher misses no action."""
        wishes = [
            pb.WatchRequest(
                stepped=True, deeds=True, view=pb.WatchRequest.CHANGES, percepts=["score"]
            ),
            pb.WatchRequest(stepped=True, deeds=True, view=pb.WatchRequest.BLIND),
        ]
        async with AsyncExitStack() as stack:
            stack.callback(self._write, is_last=True)
            tasks = []
            for side, wish in zip(sides, wishes, strict=False):
                is_open = asyncio.Event()
                tasks.append(
                    await stack.enter_async_context(alongside(self._follow(side, wish, is_open)))
                )
                await is_open.wait()
            yield
            await asyncio.wait(tasks, timeout=_LAST_SCENE_SECONDS)

    async def _follow(self, side: Side, wish: pb.WatchRequest, is_open: asyncio.Event) -> None:
        try:
            async with stream(side, wish) as scenes:
                await scenes.opened()
                is_open.set()
                async for scene in scenes:
                    await scenes.send(pb.WatchRequest())
                    for deed in scene.deeds:
                        self._deeds[deed.host == self._participant].append(deed)
                    if wish.percepts:
                        self._note(scene)
        finally:
            is_open.set()

    def _note(self, scene: pb.Scene) -> None:
        if self._states and self._states[-1][0] == scene.loop:
            return  # after a forfeit the last frame comes twice
        if len(self._states) == _STEPS_AT_ONCE:
            self._write()
        self._percepts.apply(scene.changes)
        score = sum(fact.value for fact in self._percepts.all(Score) if fact.name == "score")
        reward, self._score = 0 if self._score is None else score - self._score, score
        self._follow_units(scene)
        state = _state(self._units.values(), score, scene.figures)
        self._states.append((scene.loop, reward, as_json(state)))

    def _follow_units(self, scene: pb.Scene) -> None:
        units, moves = self._units, scene.moves[:]
        for unit in scene.units:  # as copies, or each would keep its whole scene in memory
            units.setdefault(unit.id, pb.Scene.Unit()).CopyFrom(unit)
        for id_, x, y in zip(moves[::3], moves[1::3], moves[2::3], strict=True):
            units[int(id_)].x, units[int(id_)].y = x, y
        for id_ in scene.gone:
            del units[id_]

    def _write(self, is_last: bool = False) -> None:
        """The two sides' frames need not fall together, so an action may come a row late."""
        steps = []
        for loop, reward, state in self._states:
            until = math.inf if is_last and loop == self._states[-1][0] else loop
            seen, unseen = (self._take_actions(who, until) for who in (True, False))
            steps.append(Step(loop, round(loop / LOOPS_PER_SECOND, 2), reward, seen, unseen, state))
        self._store.add_steps(self._round, steps)
        self._states = []

    def _take_actions(self, of_participant: bool, until: float) -> str:
        deeds, actions = self._deeds[of_participant], []
        while deeds and deeds[0].loop <= until:
            deed = deeds.popleft()
            action = str(ActionTerm.of(deed.action))
            actions.append({"loop": deed.loop, "action": action, "units": deed.entities[:]})
        return as_json(actions)


def _state(shown: Iterable[pb.Scene.Unit], score: int, stock: pb.Scene.Figures) -> dict[str, Any]:
    """Not from the percept `resources`, in which a bot's waiting purchases show too early."""
    units: dict[str, list[Any]] = {"self": [], "enemy": [], "neutral": []}
    for unit in shown:
        if unit.visible or unit.side == "self":
            place = (round(unit.x, 1), round(unit.y, 1))
            units[unit.side].append((unit.id, unit.type, *place, unit.health + unit.shield))
    return {
        "score": score,
        "minerals": stock.minerals,
        "gas": stock.gas,
        "supply": [stock.supply, stock.supply_cap],
        "own": units["self"],
        "enemy": units["enemy"],
    }
