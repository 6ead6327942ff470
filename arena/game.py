"""One game: its opening position, its loop and its end."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from s2clientprotocol import debug_pb2, sc2api_pb2

from . import combat, commands, construction, debug, movement, orders
from .maps import Map
from .player import Refused, Result
from .rules import ECONOMY, IS_FIELD, IS_STRUCTURE, RACES, START, verbs
from .state import State
from .units import NEUTRAL, Order, slots

# Loops between the costlier rules. They go by the game's clock, so step sizes change nothing.
_COLLISION_INTERVAL = 2
_SIGHT_INTERVAL = 4


class Game:
    def __init__(self, terrain: Map, races: Sequence[str], *, fog: bool = True) -> None:
        self.state = state = State(terrain, races)
        self.results: Mapping[
            int, sc2api_pb2.Result.ValueType
        ] = {}  # by player, once the game has ended
        self._pending: dict[int, list[Callable[[], None]]] = {id_: [] for id_ in state.players}
        for name, point in terrain.resources:
            state.spawn(name, NEUTRAL, point)
        for player, start in zip(state.players, terrain.starts, strict=True):
            self._settle(player, start)
        orders.advance(state)
        for vision in state.visions.values():
            vision.revealed = not fog
            vision.chart_resources()
        self._look()

    def act(self, player: int, action: sc2api_pb2.Action) -> Result.ValueType:
        """Accept an action for the next loop, or refuse it."""
        state, raw = self.state, action.action_raw
        if raw.HasField("unit_command"):
            try:
                commands.judge(state, player, raw.unit_command)
            except Refused as refusal:
                return refusal.result
            self._pending[player].append(partial(self._execute, player, action))
        elif raw.HasField("camera_move"):
            centre = raw.camera_move.center_world_space
            state.players[player].camera = complex(centre.x, centre.y)
        elif action.HasField("action_chat"):
            self._pending[player].append(partial(self._say, player, action.action_chat.message))
        else:
            return Result.NotSupported
        return Result.Success

    def debug(self, player: int, wishes: Sequence[debug_pb2.DebugCommand]) -> None:
        """Accept all of the commands for the next loop, or raise `debug.Unsupported`."""
        self._pending[player] += [debug.prepare(self.state, player, wish) for wish in wishes]

    def surrender(self, player: int) -> None:
        if not self.results:
            self._end({player})

    def tick(self) -> None:
        state = self.state
        state.loop += 1
        construction.advance(state)
        for pending in self._pending.values():
            for carry_out in pending:
                carry_out()
                self._look()
            pending.clear()
        orders.advance(state)
        self._look()
        if state.targets_are_stale:
            state.targets_are_stale = False
            combat.choose_targets(state)
        combat.fight(state)
        movement.advance(state)
        if state.loop % _COLLISION_INTERVAL == 0:
            movement.separate(state)
        if state.loop % _SIGHT_INTERVAL == 0:
            combat.recover(state, _SIGHT_INTERVAL)
            state.vision_is_stale = state.targets_are_stale = True
        self._look()

    def _look(self) -> None:
        """Renew what the players see if it is due, and end the game if a side has no buildings."""
        state, units = self.state, self.state.units
        if not state.vision_is_stale:
            return
        state.vision_is_stale = False
        for vision in state.visions.values():
            vision.refresh()
        standing = units.owner[units.alive & IS_STRUCTURE[units.kind]].tolist()
        if beaten := state.players.keys() - standing:
            self._end(beaten)

    def _end(self, beaten: set[int]) -> None:
        outcome = sc2api_pb2.Result
        loss = outcome.Tie if len(beaten) == len(self.state.players) else outcome.Defeat
        self.results = {
            id_: loss if id_ in beaten else outcome.Victory for id_ in self.state.players
        }

    def _execute(self, player: int, action: sc2api_pb2.Action) -> None:
        commands.execute(self.state, player, action.action_raw.unit_command)
        news = self.state.players[player].news
        news.actions.add(action_raw=action.action_raw, game_loop=self.state.loop)

    def _say(self, player: int, message: str) -> None:
        for listener in self.state.players.values():
            listener.news.chat.add(player_id=player, message=message)

    def _settle(self, player: int, start: complex) -> None:
        """A town hall, and workers that are already on their way to its fields."""
        state, units = self.state, self.state.units
        race = RACES[state.players[player].race]
        state.players[player].camera = start
        hall = state.spawn(race["town_hall"], player, start)
        near = abs(units.position - start) <= ECONOMY.base_radius
        fields = sorted(slots(near & IS_FIELD[units.kind]), key=lambda f: abs(units.at(f) - start))
        units.rallies[hall] = units.at(fields[0]), fields[0]
        for index in range(START["workers"]):
            field = fields[index % len(fields)]
            way = units.at(field) - start
            beside = start + way * 3 / max(abs(way.real), abs(way.imag))
            worker = state.spawn(race["worker"], player, beside)
            state.add_order(worker, Order(verbs(units.type(worker))["gather"], field))
