"""Starts a match from a checkpoint, if it is still the match that the checkpoint is of."""

import asyncio
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ...connector.connector import Connector
from ...connector.game.input_playback import Script
from ...connector.pausable_timeout import timeout
from ...viewer.recording.file import Checkpoint
from ..plan import Stage
from ..processes.saver import JUDGE
from . import Unusable
from .connector_state import load, opening, redo_digest
from .sealing import Seal

_OTHER_OPENING = "the game's map, scenario or fair play has changed"


class Restoring:
    """From the last of a recording's `checkpoints`, with that recording's `terms`."""

    def __init__(self, stage: Stage, checkpoints: Sequence[Checkpoint], terms: object) -> None:
        self._stage, self._checkpoints, self._seal = stage, checkpoints, Seal(terms)
        self._saved: dict[str, Any] = {}  # as taking.py makes it
        self._connectors: dict[int, Connector] = {}
        self._openings: dict[int, str] = {}
        self._have_met, self._is_done = asyncio.Event(), asyncio.Event()
        self.obstacle = ""  # why the match starts from its beginning after all
        self.is_edited = False
        for index, side in enumerate(stage.sides):
            side.before_frame.append(partial(self._before_frame, index))

    async def _before_frame(self, side: int, connector: Connector) -> None:
        if side in self._connectors:
            return
        if side not in self._openings:
            self._openings[side] = opening(connector)
        # A scenario's opening takes a frame, which the opponent plays meanwhile.
        if side and connector.world.loop < min(self._script(0).inputs):
            return self._tell(side, "later")
        self._connectors[side] = connector
        if len(self._connectors) == len(self._stage.sides):
            self._have_met.set()
            await self._start()
            self._is_done.set()
        elif await self._are_all_there():
            await self._is_done.wait()
        if self.obstacle:
            self._tell(side, "nothing")

    async def _are_all_there(self) -> bool:
        """If the opening has changed, the other side may be waiting for this one's step."""
        with suppress(TimeoutError):
            async with timeout(self._stage.plan.options.timeout / 2):
                return await self._have_met.wait()
        self.obstacle = _OTHER_OPENING
        return False

    async def _start(self) -> None:
        try:
            self._saved = self._seal.open_last(self._checkpoints)
            await self._compare()
        except Unusable as unusable:
            self.obstacle = str(unusable)
        if self.obstacle:
            return
        self._restore_children()
        stage = self._stage
        arena = _text(self._saved["arena"])
        await stage.children.ask_arena("load", arena)
        for side, connector in self._connectors.items():
            load(connector, self._saved["connectors"][side], self.is_edited and side == 0)
            redo_digest(connector.tally, self._script(side).inputs, self._checkpoints[-1].loop)

    async def _compare(self) -> None:
        savers, then = self._stage.savers, self._saved["programs"]
        if self._openings != self._saved["openings"]:
            raise Unusable(_OTHER_OPENING)
        now = {name: await saver.programs() for name, saver in savers.items()}
        changed = {name for name in now if now[name] != then.get(name)}
        if JUDGE in changed | (then.keys() - savers.keys()):
            raise Unusable("the scenario has been edited")
        if savers.keys() != then.keys():
            raise Unusable("it was played with another number of hosts")
        if any(savers[name].side for name in changed):
            raise Unusable("the opponent has been edited")
        if any(now[name]["language"] != then[name]["language"] for name in changed):
            raise Unusable("its bot was in another agent language")
        if changed and not self._stage.plan.keeps_beliefs:
            raise Unusable("the bot has been edited (see --keep-beliefs)")
        self.is_edited = bool(changed)

    def _restore_children(self) -> None:
        savers = self._stage.savers
        states = {name: [*map(_text, state)] for name, state in self._saved["children"].items()}
        own_hosts = [name for name, saver in savers.items() if not saver.side and name != JUDGE]
        for name, saver in savers.items():
            if name == JUDGE:  # as any watcher, it is shown the world afresh
                saver.child.tell("minds", states[name])
            elif self.is_edited and name in own_hosts:  # an agent may now be another host's
                others = [states[each] for each in own_hosts if each != name]
                saver.child.tell("minds and facts", states[name], *others)
            else:
                saver.child.tell("all", states[name])

    def _tell(self, side: int, order: str) -> None:
        for saver in self._stage.savers.values():
            if saver.side == side:
                saver.child.tell(order)

    def _script(self, side: int) -> Script:
        script = self._stage.plan.players[side].script
        assert script
        return script


def _text(content: bytes) -> str:
    return b64encode(content).decode()
