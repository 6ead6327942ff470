"""Gives a resumed game its recorded inputs, up to the moment at which the agents take over."""

from ..proto import environment_pb2 as pb
from ..proto.terms import ActionTerm
from .game.game import Game
from .game.input_playback import Script
from .game.options import STEP
from .input_log import InputLog, Turn
from .replies import PERSON
from .result import Tally
from .service.flow_control import News
from .service.host import Host
from .service.hosts import Hosts
from .service.lobby import Lobby


class ResumedInputLog(InputLog):
    unsaved = (*InputLog.unsaved, "_script", "_recorded_hosts")

    def __init__(self, lobby: Lobby, game: Game, tally: Tally, script: Script) -> None:
        super().__init__(lobby, game, tally)
        self._script = script
        self._recorded_hosts = [_RecordedHost(name, lobby.hosts) for name in ("", PERSON)]

    @property
    def is_live(self) -> bool:
        return self._loop >= self._script.moment

    def parts(self) -> dict[str, object]:
        """The ledger may hold commands of the recorded hosts."""
        recorded = enumerate(self._recorded_hosts)
        return super().parts() | {f"recorded host {index}": host for index, host in recorded}

    def close_frame(self) -> None:
        super().close_frame()
        if self.inputs is not None:
            self._script.check(self._loop, self.inputs)

    def take_cheats(self) -> list[str]:
        """The recorded ones come until the games part."""
        script = self._script
        recorded = script.inputs.get(self._loop + STEP, pb.Inputs()).cheats
        asked = super().take_cheats() if self.is_live else []
        return [*(recorded if script.parted is None else ()), *asked]

    def _is_wanted(self) -> bool:
        return True

    def _take_turns(self, early: bool) -> list[Turn]:
        """Before the moment, the agents think but have no effect."""
        turns = super()._take_turns(early)
        if self.is_live:
            return turns
        recorded = self._script.inputs.get(self._loop, pb.Inputs()).turns
        for _, reply in turns:
            del reply.acts[:]
        # A rival's own agents say again what they said to each other.
        is_rival = self._lobby.options.is_rival
        for reply in (turn.reply for turn in recorded) if is_rival else (r for _, r in turns):
            del reply.messages[:], reply.posts[:]
        for host in self._recorded_hosts:
            host.entities = self._lobby.hosts.entities
        return turns + [
            (self._recorded_hosts[turn.person], turn.reply)
            for turn in recorded
            if turn.early == early
        ]


class _RecordedHost(Host):
    """Speaks for all entities, and passes on what their own hosts must be told."""

    def __init__(self, name: str, hosts: Hosts) -> None:
        super().__init__(pb.Attach(name=name), News())
        self._hosts = hosts

    def speaks_for(self, entity: int) -> bool:
        return True

    def note_failure(self, entity: int, action: ActionTerm, reason: str) -> None:
        for host in self._hosts.of(entity):
            host.note_failure(entity, action, reason)

    def note_refusal(self, refusal: pb.Refusal) -> None:
        for host in self._hosts.of(refusal.entity):
            host.note_refusal(refusal)

    def note_taken(self, post: pb.Post) -> None:
        for host in self._hosts.of(post.taker):
            host.note_taken(post)
