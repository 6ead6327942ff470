"""One game, in the API's messages."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from s2clientprotocol import debug_pb2, sc2api_pb2

from .loop import advance
from .observation.observer import write_observation
from .observation.wire import nested, written
from .opening import open_world
from .orders import debug
from .orders.arrival import Wish, submit
from .state import saving
from .state.player import Result
from .terrain.maps import Map

# By player, what is yet to be told: the loop from which it holds, and a `ResponseObservation`.
_Notices = dict[int, list[tuple[int, bytes]]]


class SavedGame(NamedTuple):
    world: saving.Saved
    notices: _Notices


class Game:
    def __init__(
        self,
        terrain: Map,
        races: Sequence[str],
        *,
        listeners: Iterable[int] = (),
        fog: bool = True,
        latency: int = 1,
        seed: int = 0,
    ) -> None:
        """The listeners are the players who ask for observations."""
        self.terrain, self.races = terrain, dict(enumerate(races, 1))
        self.world = open_world(terrain, races, seed, fog=fog)
        self._latency = latency
        self._notices: _Notices = {player: [] for player in listeners}
        self.world.field("players")["listens"][list(self._notices)] = True
        self.loop = 0
        self.results: Mapping[int, sc2api_pb2.Result.ValueType] = {}  # by player, at the end

    def advance_to(self, loop: int) -> None:
        advance(self.world, loop)
        self._catch_up()

    def command(self, player: int, wishes: Sequence[Wish]) -> list[int]:
        return submit(self.world, player, self.loop + self._latency, wishes)

    def act(self, player: int, actions: Sequence[sc2api_pb2.Action]) -> list[Any]:
        """Accept each action for a later loop, or refuse it."""
        wishes, due = [_wish(action) for action in actions], self.loop + self._latency
        judged = iter(
            self.command(player, [wish for wish in wishes if wish]) if any(wishes) else ()
        )
        results, echo = [], sc2api_pb2.ResponseObservation()
        for action, wish in zip(actions, wishes, strict=True):
            results.append(next(judged) if wish else self._act_aside(player, action, due))
            if wish and results[-1] == Result.Success:
                echo.actions.add(action_raw=action.action_raw, game_loop=due)
        self._notices.get(player, []).append((due, echo.SerializeToString()))
        return results

    def debug(self, player: int, commands: Sequence[debug_pb2.DebugCommand]) -> None:
        """Accept all of the commands for the next loop, or raise `debug.Unsupported`."""
        wishes = [wish for command in commands if (wish := debug.wish_of(self.world, command))]
        if Result.Error in submit(self.world, player, self.loop + 1, wishes):
            raise debug.Unsupported("There are too many commands for one loop.")

    def surrender(self, player: int) -> None:
        if not self.world.over:
            self.world.over = self.world.field("players")["beaten"][player] = True
            self._catch_up()

    def observe(self, player: int, options: sc2api_pb2.InterfaceOptions) -> bytes:
        """A `Response` in one piece, since of several protobuf for Rust keeps only the last."""
        write_observation(self.world, player, options.score, options.show_placeholders)
        loop, notices = self.loop, self._notices[player]
        self._notices[player] = [notice for notice in notices if notice[0] > loop]
        parts = [written(self.world), *(text for due, text in notices if due <= loop)]
        if results := [{"player_id": id_, "result": end} for id_, end in self.results.items()]:
            parts.append(_notice(player_result=results))
        return nested(sc2api_pb2.Response.OBSERVATION_FIELD_NUMBER, b"".join(parts))

    def save(self) -> SavedGame:
        return SavedGame(saving.save(self.world), deepcopy(self._notices))

    def load(self, saved: SavedGame) -> None:
        saving.restore(self.world, saved.world)
        self._notices = deepcopy(saved.notices)
        self._catch_up()

    def _catch_up(self) -> None:
        """Each request asks for these, and a world's fields are slow to read from Python."""
        self.loop, self.results = self.world.field("loop").item(), {}
        if self.world.field("over"):
            outcome, beaten = sc2api_pb2.Result, self.world.field("players")["beaten"]
            loss = outcome.Tie if beaten[1:].all() else outcome.Defeat
            self.results = {id_: loss if beaten[id_] else outcome.Victory for id_ in self.races}

    def _act_aside(self, player: int, action: sc2api_pb2.Action, due: int) -> int:
        """The actions that are for no unit."""
        if action.action_raw.HasField("camera_move"):
            centre = action.action_raw.camera_move.center_world_space
            self.world.field("players")["camera"][player] = complex(centre.x, centre.y)
        elif action.HasField("action_chat"):
            # The two messages have the same fields, so the text's bytes pass as they are.
            line = sc2api_pb2.ChatReceived.FromString(action.action_chat.SerializeToString())
            line.player_id = player
            notice = _notice(chat=[line])
            for notices in self._notices.values():
                notices.append((due, notice))
        else:
            return Result.NotSupported
        return Result.Success


def _notice(**fields: Any) -> bytes:
    return sc2api_pb2.ResponseObservation(**fields).SerializeToString()


def _wish(action: sc2api_pb2.Action) -> Wish | None:
    raw = action.action_raw
    match raw.WhichOneof("action"):
        case "unit_command":
            command, target, point = raw.unit_command, None, None
            match command.WhichOneof("target"):
                case "target_unit_tag":
                    target = command.target_unit_tag
                case "target_world_space_pos":
                    point = complex((spot := command.target_world_space_pos).x, spot.y)
            id_ = max(command.ability_id, 0)
            return Wish(id_, command.unit_tags[:], target, point, command.queue_command)
        case "toggle_autocast":
            switch = raw.toggle_autocast
            return Wish(max(switch.ability_id, 0), switch.unit_tags[:], switches=True)
    return None
