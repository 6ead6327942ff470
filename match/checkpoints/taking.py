"""Takes checkpoints of a match as it is played."""

import asyncio
from base64 import b64decode
from contextlib import suppress
from functools import partial
from typing import Any

from ...connector.connector import Connector
from ...errors import Fault
from ...viewer.recording.file import Checkpoint
from ..plan import Stage
from . import EVERY, Unusable
from .connector_state import opening, save
from .sealing import Seal


class Taking:
    """A checkpoint has the state of the arena, and of each connector, host and judge."""

    def __init__(self, stage: Stage, terms: object) -> None:
        self._stage, self._seal = stage, Seal(terms)
        self._loops: dict[int, int] = {}  # by side: of its last frame
        self._openings: dict[int, str] = {}
        self._parts: dict[int, dict[object, Any]] = {}  # by loop
        self._sealing: list[asyncio.Task[Checkpoint | None]] = []
        self._together = asyncio.Barrier(len(stage.sides))
        self._has_complained = False
        for index, side in enumerate(stage.sides):
            side.before_frame.append(partial(self._before_frame, index))
            side.after_game.append(self._together.abort)

    async def taken(self, seconds: float) -> list[Checkpoint]:
        """Those that are whole by then."""
        if not self._sealing:
            return []
        _, late = await asyncio.wait(self._sealing, timeout=seconds)
        for task in late:
            task.cancel()
        return [each for task in self._sealing if task not in late and (each := task.result())]

    async def _before_frame(self, side: int, connector: Connector) -> None:
        stage, loop = self._stage, connector.world.loop
        before, self._loops[side] = self._loops.get(side), loop
        if before is None:
            self._openings[side] = opening(connector)
        if before in (None, loop) or loop % EVERY:
            return
        parts = self._parts.setdefault(loop, {})
        # The children announce their states in any case, and so must be heard.
        for name, saver in stage.savers.items():
            if saver.side == side:
                parts[name] = saver.next_announcement()
        try:
            parts[side] = save(connector)
        except Unusable as unusable:
            self._complain(str(unusable))
        with suppress(asyncio.BrokenBarrierError):  # the other side's game is over
            if await self._together.wait() == 0 and not connector.game.outcome:
                parts["arena"] = await stage.children.ask_arena("save")
                self._sealing.append(asyncio.create_task(self._sealed(loop)))
            await self._together.wait()

    async def _sealed(self, loop: int) -> Checkpoint | None:
        parts, savers = self._parts.pop(loop), self._stage.savers
        try:
            said = {name: await parts[name] for name in savers}
        except Fault:  # the match says how the child has failed
            return None
        if problems := [each["problem"] for each in said.values() if "problem" in each]:
            self._complain(problems[0])
        sides = range(len(self._stage.sides))
        if problems or not all(side in parts for side in sides):
            return None
        content = {
            "openings": self._openings,
            "programs": {name: await saver.programs() for name, saver in savers.items()},
            "arena": b64decode(parts["arena"]),
            "connectors": [parts[side] for side in sides],
            "children": {name: [*map(b64decode, each["state"])] for name, each in said.items()},
        }
        try:
            return self._seal.close(loop, content)
        except Unusable as unusable:
            return self._complain(str(unusable))

    def _complain(self, problem: str) -> None:
        if not self._has_complained:
            self._stage.children.show(f"The recording lacks checkpoints: {problem}.")
        self._has_complained = True
