"""A game that goes its own way, whatever it is told, and times the player."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from s2clientprotocol import error_pb2, query_pb2
from s2clientprotocol import sc2api_pb2 as api

from .address import serving


class ScriptedGame(ABC):
    """Times each frame from its observation being sent to the step being asked for."""

    def __init__(self, answers: dict[str, api.Response], frames: int, untimed: int = 10) -> None:
        self.frames, self._untimed = frames, untimed
        self.on_step: Callable[[int], None] = lambda frame: None
        self.first_action_at = 0.0
        self.frame = 0
        self.milliseconds: list[float] = []
        self.commands = 0  # in the frames that are timed
        self._answers = dict(answers)  # by the name of the request
        self._known: dict[bytes, bytes] = {}  # answers by the whole request, which come first
        self._observation = b""
        self._sent_at, self._joined = 0.0, False

    def serving(self) -> AbstractAsyncContextManager[str]:
        return serving(self._answer)

    @abstractmethod
    def _prepare_frame(self) -> None:
        """Sets `_observation`, while the clock stands."""

    @abstractmethod
    def _query(self, query: query_pb2.RequestQuery) -> query_pb2.ResponseQuery: ...

    async def _answer(self, data: bytes) -> bytes:
        received_at = time.perf_counter()
        request = api.Request.FromString(data)
        name = request.WhichOneof("request") or ""
        is_timed = self.frame >= self._untimed
        self._joined |= name == "join_game"
        if name == "observation":
            self._sent_at = time.perf_counter()
            return self._observation
        if name == "action":
            self.first_action_at = self.first_action_at or received_at
            commands = (action.action_raw.unit_command for action in request.action.actions)
            self.commands += is_timed * sum(len(command.unit_tags) for command in commands)
        elif name == "step":
            if is_timed:
                self.milliseconds.append((received_at - self._sent_at) * 1000)
            self.frame += 1
            self.on_step(self.frame)
            self._prepare_frame()
        return self._known.get(data) or self._compose(name, request, data)

    def _compose(self, name: str, request: api.Request, data: bytes) -> bytes:
        response = self._answers.get(name) or api.Response()
        getattr(response, name).SetInParent()
        response.status = api.in_game if self._joined else api.init_game
        if name == "action":
            response.action.result.extend([error_pb2.Success] * len(request.action.actions))
        elif name == "query":
            response.query.CopyFrom(self._query(request.query))
            self._known[data] = response.SerializeToString()  # our time would count as the player's
        return response.SerializeToString()
