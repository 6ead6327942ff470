"""One game: its opening position, its loop and its end."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from s2clientprotocol import debug_pb2, sc2api_pb2

from .data.arrays import IS_FIELD, IS_VITAL, verbs
from .data.rulebook import ECONOMY, RACES, START
from .orders import autocast, commands, debug, execution
from .state.creep_and_power import CREEP_INTERVAL, renew_power
from .state.player import Refused, Result
from .state.state import State
from .state.units import NEUTRAL, Order, slots
from .systems import combat, construction, movement, upkeep, weapons
from .terrain.maps import Map

# Loops between the costlier rules. They go by the game's clock, so step sizes change nothing.
_COLLISION_INTERVAL = 2


class Game:
    def __init__(
        self,
        terrain: Map,
        races: Sequence[str],
        *,
        fog: bool = True,
        latency: int = 1,
        seed: int = 0,
    ) -> None:
        self.state = state = State(terrain, races)
        state.turn = random.Random(seed).uniform(0, 4)
        # By player, once the game has ended.
        self.results: Mapping[int, sc2api_pb2.Result.ValueType] = {}
        self._latency = latency
        # By the loop at which they are due, and the player.
        self._pending: dict[tuple[int, int], list[Callable[[], None]]] = defaultdict(list)
        for name, point in terrain.resources:
            state.spawn(name, NEUTRAL, point)
        for player, start in zip(state.players, terrain.starts, strict=False):
            self._settle(player, start)
        state.creep.spread(at_once=True)
        execution.advance(state)
        for vision in state.visions.values():
            vision.revealed = not fog
            vision.chart_resources()
        self._look()

    def act(self, player: int, action: sc2api_pb2.Action) -> Result.ValueType:
        """Accept an action for a later loop, or refuse it."""
        state, raw = self.state, action.action_raw
        due = state.loop + self._latency, player
        if raw.HasField("unit_command"):
            try:
                commands.judge(state, player, raw.unit_command)
            except Refused as refusal:
                return refusal.result
            self._pending[due].append(partial(self._execute, player, action))
        elif raw.HasField("camera_move"):
            centre = raw.camera_move.center_world_space
            state.players[player].camera = complex(centre.x, centre.y)
        elif action.HasField("action_chat"):
            self._pending[due].append(partial(self._say, player, action.action_chat))
        else:
            return Result.NotSupported
        return Result.Success

    def debug(self, player: int, wishes: Sequence[debug_pb2.DebugCommand]) -> None:
        """Accept all of the commands for the next loop, or raise `debug.Unsupported`."""
        prepared = [debug.prepare(self.state, player, wish) for wish in wishes]
        self._pending[self.state.loop + 1, player] += prepared

    def surrender(self, player: int) -> None:
        if not self.results:
            self._end({player})

    def tick(self) -> None:
        state = self.state
        state.loop += 1
        construction.advance(state)
        for player in state.players:
            for carry_out in self._pending.pop((state.loop, player), ()):
                carry_out()
                self._look()
        for task in state.agenda.pop(state.loop, ()):
            state.run(task)
        execution.advance(state)
        self._look()
        if state.targets_are_stale:
            state.targets_are_stale = False
            combat.choose_targets(state, state.units.alive)
        combat.fight(state)
        movement.advance(state)
        if state.loop % _COLLISION_INTERVAL == 0:
            movement.separate(state)
        if state.loop % CREEP_INTERVAL == 0:
            state.creep.spread()
        if state.loop % upkeep.INTERVAL == 0:
            upkeep.advance(state)
            autocast.advance(state)
            state.vision_is_stale = state.targets_are_stale = True
        weapons.bury(state)
        self._look()

    def _look(self) -> None:
        """Renew power and sight if they are due, and end the game if a side has no buildings."""
        state, units = self.state, self.state.units
        if state.power_is_stale:
            state.power_is_stale = False
            for player in state.players:
                renew_power(state.map, units, player, state.loop)
        if state.vision_is_stale:
            state.vision_is_stale = False
            for vision in state.visions.values():
                vision.refresh()
            if state.razed or not state.map.sandbox:
                state.beaten |= state.players.keys() - units.owner[units.having(IS_VITAL)].tolist()
        if state.beaten:
            self._end(state.beaten)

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

    def _say(self, player: int, chat: sc2api_pb2.ActionChat) -> None:
        """The two messages have the same fields, so the text's bytes pass as they are."""
        line = sc2api_pb2.ChatReceived.FromString(chat.SerializeToString())
        line.player_id = player
        for listener in self.state.players.values():
            listener.news.chat.append(line)

    def _settle(self, player: int, start: complex) -> None:
        """A town hall, and workers that are already on their way to its fields."""
        state, units = self.state, self.state.units
        race = RACES[state.players[player].race]
        state.players[player].camera = start
        hall = state.spawn(race.town_hall, player, start)
        near = abs(units.position - start) <= ECONOMY.base_radius
        fields = sorted(slots(near & IS_FIELD[units.kind]), key=lambda f: abs(units.at(f) - start))
        rally = "rallyWorkers" if "rallyWorkers" in verbs(units.type(hall)) else "rally"
        units.rallies[hall] = {rally: (units.at(fields[0]), fields[0])}
        for name in race.escort:
            state.spawn(name, player, start + (start - units.at(fields[0])) / 2)
        if rally == "rallyWorkers":
            upkeep.add_larvae(state, hall, ECONOMY.larvae)
            units.free_at[hall] = ECONOMY.larva_loops
        for index in range(START["workers"]):
            field = fields[index % len(fields)]
            way = units.at(field) - start
            beside = start + way * 3 / max(abs(way.real), abs(way.imag))
            worker = state.spawn(race.worker, player, beside)
            state.add_order(worker, Order(verbs(units.type(worker))["gather"], field))
