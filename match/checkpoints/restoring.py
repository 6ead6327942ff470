"""Starts a match from a checkpoint, if it is still the match that the checkpoint is of."""

import asyncio
from base64 import b64encode
from collections.abc import Sequence
from functools import partial
from typing import Any

from ...connector.connector import Connector
from ...viewer.recording.file import Checkpoint
from ..plan import Stage
from ..processes.saver import JUDGE
from . import Unusable
from .connector_state import load, opening, redo_digest
from .sealing import Seal


class Restoring:
    """From the last of a recording's `checkpoints`, with that recording's `terms`."""

    def __init__(self, stage: Stage, checkpoints: Sequence[Checkpoint], terms: object) -> None:
        self._stage, self._checkpoints, self._seal = stage, checkpoints, Seal(terms)
        self._saved: dict[str, Any] = {}  # as taking.py makes it
        self._connectors: dict[int, Connector] = {}
        self._done = asyncio.Event()
        self.obstacle = ""  # why the match starts from its beginning after all
        self.is_edited = False
        for index, side in enumerate(stage.sides):
            side.before_frame.append(partial(self._before_frame, index))

    async def _before_frame(self, side: int, connector: Connector) -> None:
        if side not in self._connectors:
            self._connectors[side] = connector
            if len(self._connectors) == len(self._stage.sides):
                await self._start([each for _, each in sorted(self._connectors.items())])
                self._done.set()
            await self._done.wait()

    async def _start(self, connectors: list[Connector]) -> None:
        try:
            self._saved = self._seal.open_last(self._checkpoints)
            await self._compare(connectors)
        except Unusable as unusable:
            self.obstacle = str(unusable)
            for saver in self._stage.savers.values():
                saver.child.tell([], True)
            return
        self._restore_children()
        stage = self._stage
        arena = _text(self._saved["arena"])
        await stage.children.ask_arena("load", arena)
        for side, connector in enumerate(connectors):
            load(connector, self._saved["connectors"][side], self.is_edited and side == 0)
            script = stage.plan.players[side].script
            assert script
            redo_digest(connector.tally, script.inputs, self._checkpoints[-1].loop)

    async def _compare(self, connectors: list[Connector]) -> None:
        savers, then = self._stage.savers, self._saved["fingerprints"]
        if [*map(opening, connectors)] != self._saved["openings"]:
            raise Unusable("the game's map, scenario or fair play has changed")
        changed = {n for n, saver in savers.items() if await saver.fingerprint() != then.get(n)}
        if JUDGE in changed | (then.keys() - savers.keys()):
            raise Unusable("the scenario has been edited")
        if savers.keys() != then.keys():
            raise Unusable("it was played with another number of hosts")
        if any(savers[name].side for name in changed):
            raise Unusable("the opponent has been edited")
        if changed and not self._stage.plan.keeps_beliefs:
            raise Unusable("the bot has been edited (see --keep-beliefs)")
        self.is_edited = bool(changed)

    def _restore_children(self) -> None:
        savers = self._stage.savers
        states = {name: [*map(_text, state)] for name, state in self._saved["children"].items()}
        own_hosts = [name for name, saver in savers.items() if not saver.side and name != JUDGE]
        for name, saver in savers.items():
            if self.is_edited and name in own_hosts:  # an agent may now be another host's
                saver.child.tell([states[each] for each in own_hosts], False)
            else:  # as any watcher, the judge is told the world afresh
                saver.child.tell([states[name]], name != JUDGE)


def _text(content: bytes) -> str:
    return b64encode(content).decode()
