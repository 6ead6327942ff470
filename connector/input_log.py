"""Takes each frame's inputs from the hosts, and notes them for a recording."""

from s2clientprotocol import sc2api_pb2

from ..proto import environment_pb2 as pb
from .game.game import Game
from .game.input_playback import checksum
from .replies import PERSON
from .result import Tally
from .service.host import Host
from .service.lobby import Lobby

DIGEST_LENGTH = 8

Turn = tuple[Host, pb.Reply]


class InputLog:
    unsaved = ("_lobby",)  # by a checkpoint

    def __init__(self, lobby: Lobby, game: Game, tally: Tally) -> None:
        self._lobby, self._game, self._tally = lobby, game, tally
        self._loop, self._actions_sent = 0, 0
        self.inputs: pb.Inputs | None = None  # of this frame, if anyone wants them
        self.cheats_used: list[str] = []  # since the frame before

    @property
    def is_live(self) -> bool:
        return True

    def parts(self) -> dict[str, object]:
        """As Connector.parts."""
        return {"input log": self}

    def open_frame(self, observation: sc2api_pb2.Observation) -> None:
        self._loop, self.inputs = observation.game_loop, None
        requests, self.cheats_used = self._game.take_history()
        if self._is_wanted():
            self.inputs = pb.Inputs(
                cheats=self.cheats_used,
                requests=[sc2api_pb2.Request(**each).SerializeToString() for each in requests],
                checksum=checksum(observation),
                withheld=self._game.withheld if any(self._game.withheld) else (),
            )

    def turns(self, early: bool) -> list[Turn]:
        """The replies to apply now. Early ones came from free hosts while the game stepped."""
        turns = self._take_turns(early)
        for host, reply in turns if self.inputs is not None else ():
            self._note(host, reply, early)
        return turns

    def close_frame(self) -> None:
        if self.inputs is not None and self._tally.actions_sent != self._actions_sent:
            self.inputs.digest = self._tally.digest[:DIGEST_LENGTH]
        self._actions_sent = self._tally.actions_sent

    def take_cheats(self) -> list[str]:
        """Those to use before the next step."""
        cheats, self._lobby.cheats = self._lobby.cheats, []
        return cheats

    def _is_wanted(self) -> bool:
        return self._lobby.watchers.want("inputs")

    def _take_turns(self, early: bool) -> list[Turn]:
        answers = ((host, host.flow.take_answer()) for host in self._lobby.hosts.all)
        return [(host, reply) for host, reply in answers if reply is not None]

    def _note(self, host: Host, reply: pb.Reply, early: bool) -> None:
        if self._lobby.options.is_rival:
            reply = pb.Reply(acts=[act for act in map(_without_labels, reply.acts) if act])
        if self.inputs is not None and (reply.acts or reply.messages or reply.posts):
            kept = self.inputs.turns.add(early=early, person=host.name.startswith(PERSON)).reply
            kept.acts.extend(reply.acts)
            kept.messages.extend(reply.messages)
            kept.posts.extend(reply.posts)
            for act in kept.acts:  # a later game may have other agents
                if act.entity:
                    act.agent = ""


def _without_labels(act: pb.Act) -> pb.Act | None:
    actions = [each for each in act.actions if "debugdraw" not in (each.WhichOneof("kind") or "")]
    if not (actions or act.packed):
        return None
    return pb.Act(agent=act.agent, entity=act.entity, actions=actions, packed=act.packed)
