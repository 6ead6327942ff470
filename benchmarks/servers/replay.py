"""A scripted game: a captured one, frame by frame."""

import zlib

from s2clientprotocol import error_pb2, query_pb2
from s2clientprotocol import sc2api_pb2 as api

from .capture import Capture
from .scripted import ScriptedGame


class Replay(ScriptedGame):
    """It starts at the start, so that a bot comes to the timed frames with all that it has learnt.

    The captured bot gets the arena's own answers, and so plays the same game again. Any other is
    told that its commands and sites are fine, and sees none of them take effect.
    """

    def __init__(self, capture: Capture, timed: int) -> None:
        frames = len(capture.frames) - 1
        super().__init__(capture.answers, frames, untimed=max(10, frames - timed))
        self._capture = capture
        self._prepare_frame()

    def _prepare_frame(self) -> None:
        frame = self._capture.frames[self.frame]
        self._known = dict(frame.known)
        if frame.game_info:
            self._answers["game_info"] = frame.game_info
        self._observation = zlib.decompress(frame.observation)
        if self.frame == self.frames:
            last = api.Response.FromString(self._observation)
            last.status = api.ended
            if not last.observation.player_result:
                last.observation.player_result.add(player_id=1, result=api.Tie)
            self._observation = last.SerializeToString()

    def _query(self, query: query_pb2.RequestQuery) -> query_pb2.ResponseQuery:
        """A question about abilities or paths that the capture lacks gets no answer."""
        allowed = query_pb2.ResponseQueryBuildingPlacement(result=error_pb2.Success)
        return query_pb2.ResponseQuery(placements=[allowed] * len(query.placements))
