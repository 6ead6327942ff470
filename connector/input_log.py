"""Notes each frame's inputs, and in a resumed game gives the recorded ones in their place."""

from s2clientprotocol import sc2api_pb2

from ..proto import environment_pb2 as pb
from ..proto.terms import ActionTerm
from .game.game import Game
from .game.options import STEP
from .game.script import checksum
from .replies import PERSON
from .result import Tally
from .service.flow_control import News
from .service.host import Host
from .service.lobby import Lobby

DIGEST_LENGTH = 8


class InputLog:
    def __init__(self, lobby: Lobby, game: Game, tally: Tally) -> None:
        self._lobby, self._game, self._tally = lobby, game, tally
        script, self._is_rival = lobby.options.script, lobby.options.is_rival
        self._script = script if script and not script.afresh else None
        self._recorded_hosts = [_RecordedHost(name, lobby) for name in ("", PERSON) if self._script]
        self._loop, self._actions_sent = 0, 0
        self._inputs: pb.Inputs | None = None

    @property
    def is_replaying(self) -> bool:
        return self._script is not None and self._loop < self._script.moment

    def open_frame(self, observation: sc2api_pb2.Observation) -> list[str]:
        """Returns the cheats that have been used since the last frame."""
        self._loop, self._inputs = observation.game_loop, None
        requests, cheats = self._game.take_history()
        if self._script or any(watcher.wishes.inputs for watcher in self._lobby.watchers):
            self._inputs = pb.Inputs(
                cheats=cheats,
                requests=[sc2api_pb2.Request(**each).SerializeToString() for each in requests],
                checksum=checksum(observation),
                withheld=self._game.withheld if any(self._game.withheld) else (),
            )
        return cheats

    def turns(self, early: bool) -> list[tuple[Host, pb.Reply]]:
        """The replies to apply now. While it replays, the agents think but have no effect."""
        answers = ((host, host.flow.take_answer()) for host in self._lobby.hosts)
        turns = [(host, reply) for host, reply in answers if reply is not None]
        if self._script and self.is_replaying:
            recorded = self._script.inputs.get(self._loop, pb.Inputs()).turns
            for _, reply in turns:
                del reply.acts[:]
            # A rival's own agents say again what they said to each other.
            for reply in (t.reply for t in recorded) if self._is_rival else (r for _, r in turns):
                del reply.messages[:], reply.posts[:]
            turns += [
                (self._recorded_hosts[t.person], t.reply) for t in recorded if t.early == early
            ]
        for recorded_host in self._recorded_hosts:
            recorded_host.entities = self._lobby.entities
        for host, reply in turns if self._inputs is not None else ():
            self._note(host, reply, early)
        return turns

    def pass_on_news(self) -> None:
        for recorded_host in self._recorded_hosts:
            recorded_host.pass_on_news()

    def close_frame(self) -> pb.Inputs | None:
        if self._inputs is not None:
            if self._tally.actions_sent != self._actions_sent:
                self._inputs.digest = self._tally.digest[:DIGEST_LENGTH]
            if self._script:
                self._script.check(self._loop, self._inputs)
        self._actions_sent = self._tally.actions_sent
        return self._inputs

    def cheats(self) -> list[str]:
        """Those to use before the next step. The recorded ones come until the games part."""
        script, cheats = self._script, []
        if script and script.parted is None:
            cheats += script.inputs.get(self._loop + STEP, pb.Inputs()).cheats
        if not self.is_replaying:
            cheats += self._lobby.cheats
            self._lobby.cheats.clear()
        return cheats

    def _note(self, host: Host, reply: pb.Reply, early: bool) -> None:
        if self._is_rival:
            reply = pb.Reply(acts=[act for act in map(_without_labels, reply.acts) if act])
        if self._inputs is not None and (reply.acts or reply.messages or reply.posts):
            kept = self._inputs.turns.add(early=early, person=host.name.startswith(PERSON)).reply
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


class _RecordedHost(Host):
    """Speaks for all entities, and passes on what their own hosts must be told."""

    def __init__(self, name: str, lobby: Lobby) -> None:
        super().__init__(pb.Attach(name=name), News())
        self._lobby = lobby

    def speaks_for(self, entity: int) -> bool:
        return True

    def note_failure(self, entity: int, action: ActionTerm, reason: str) -> None:
        for host in self._hosts_of(entity):
            host.note_failure(entity, action, reason)

    def pass_on_news(self) -> None:
        for refusal in self.next_frame.refusals:
            for host in self._hosts_of(refusal.entity):
                host.next_frame.refusals.append(refusal)
        for post in self.next_frame.taken:
            for host in self._hosts_of(post.taker):
                host.next_frame.taken.append(post)
        self.next_frame.Clear()

    def _hosts_of(self, entity: int) -> list[Host]:
        return [host for host in self._lobby.hosts if entity in host.entities]
