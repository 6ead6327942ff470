"""The computer players. Like any client, they get observations and queries and send commands."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
from s2clientprotocol import query_pb2, raw_pb2, sc2api_pb2

from ..ontology.model import LOOPS_PER_SECOND
from .commands import Command
from .game import Game
from .maps import cells
from .observer import Observer
from .player import Result
from .queries import answer
from .rules import ECONOMY, TREE, TYPES, ability_id, type_id

Unit = raw_pb2.Unit

_MINUTE = 60 * LOOPS_PER_SECOND
_TYPES = {type_id(unit.name): unit for unit in TYPES}
_MAKE = {
    ability.makes: ability_id(link)
    for link, ability in TREE.abilities.items()
    if ability.atom in ("build", "train")
}
_ATTACK, _GATHER, _SMART = map(ability_id, ("attack/0", "SCVHarvest/0", "/255"))


def _at(unit: Unit) -> complex:
    return complex(unit.pos.x, unit.pos.y)


def _nearest(units: Iterable[Unit], point: complex) -> Unit:
    return min(units, key=lambda unit: abs(_at(unit) - point))


def _command(ability: int, units: Iterable[Unit], target: Unit | complex | None = None) -> Command:
    command = Command(ability_id=ability, unit_tags=[unit.tag for unit in units])
    if isinstance(target, Unit):
        command.target_unit_tag = target.tag
    elif target is not None:
        spot = command.target_world_space_pos
        spot.x, spot.y = target.real, target.imag
    return command


class _Scene:
    """An observation, sorted."""

    def __init__(self, observation: sc2api_pb2.Observation) -> None:
        self.minute = observation.game_loop / _MINUTE
        self.common = observation.player_common
        self.visibility = observation.raw_data.map_state.visibility.data
        self.own: dict[str, list[Unit]] = defaultdict(list)
        self.buildings: list[Unit] = []
        self.enemies: list[Unit] = []
        self.fields: list[Unit] = []
        for unit in observation.raw_data.units:
            kind = _TYPES[unit.unit_type]
            if "minerals" in kind.traits:
                self.fields.append(unit)
            elif unit.alliance == raw_pb2.Alliance.Enemy:
                self.enemies.append(unit)
            elif unit.alliance == raw_pb2.Alliance.Self:
                self.own[kind.name].append(unit)
                if "building" in kind.traits:
                    self.buildings.append(unit)
        self.miners = [
            scv
            for scv in self.own["SCV"]
            if all(o.ability_id not in _MAKE.values() for o in scv.orders)
        ]


class Easy:
    """A beginner: one base, two barracks, no gas, and marines in growing waves."""

    THINKING_INTERVAL = 32  # loops
    WORKERS = 18
    BARRACKS_MINUTES = (1.5, 3)
    FIRST_WAVE_MINUTE, WAVE_MINUTES = 5, 1.5
    FIRST_WAVE, WAVE_GROWTH, LARGEST_WAVE = 8, 2, 16
    DEFENDED_RADIUS = 14  # round each building

    def __init__(self, game: Game, player: int, rng: np.random.Generator) -> None:
        terrain = game.state.map
        self._observe = Observer(game.state, player, sc2api_pb2.InterfaceOptions()).observe
        self._query = partial(answer, game.state, player)
        self._home, self._enemy_start = terrain.starts[:: 1 if player == 1 else -1]
        self._next_wave = self.FIRST_WAVE_MINUTE + rng.uniform(0, 0.5)
        self._wave_size = self.FIRST_WAVE
        self._attackers: set[int] = set()

        rows, columns = np.nonzero(terrain.placeable)
        points = columns + 0.5 + 1j * (rows + 0.5)
        offsets = points - self._home
        on_plateau = terrain.level[rows, columns] == terrain.level[cells(np.array(self._home))]
        # Sites five cells apart leave lanes between any buildings.
        is_site = on_plateau & (offsets.real % 5 == 0) & (offsets.imag % 5 == 0)
        self._sites = sorted(points[is_site].tolist(), key=lambda site: abs(site - self._home))
        ahead = self._home + 14 * np.exp(1j * np.angle(self._enemy_start - self._home))
        self._guard_post = points.item(abs(points - ahead).argmin())
        self._lookouts = np.append(self._enemy_start, points[(rows % 6 == 0) & (columns % 6 == 0)])
        self._lookout_cells = np.ravel_multi_index(cells(self._lookouts), terrain.height.shape)
        self._last_seen = np.zeros(len(self._lookouts))
        self._last_seen[0] = -math.inf

    def think(self) -> list[Command]:
        response = sc2api_pb2.ResponseObservation()
        self._observe(response)
        scene = _Scene(response.observation)
        lit = np.frombuffer(scene.visibility, np.uint8)[self._lookout_cells] == 2
        self._last_seen[lit] = scene.minute
        return [*self._work(scene), *self._spend(scene), *self._fight(scene)]

    def _work(self, scene: _Scene) -> Iterator[Command]:
        idle = [scv for scv in scene.miners if not scv.orders]
        if idle and scene.fields and scene.own["CommandCenter"]:
            yield _command(_GATHER, idle, _nearest(scene.fields, self._home))
        unfinished = [building for building in scene.buildings if building.build_progress < 1]
        if unfinished and scene.miners and len(scene.miners) == len(scene.own["SCV"]):
            yield _command(_SMART, [_nearest(scene.miners, _at(unfinished[0]))], unfinished[0])

    def _spend(self, scene: _Scene) -> Iterator[Command]:
        own, common = scene.own, scene.common
        minerals = common.minerals
        if wanted := self._wanted_building(scene):
            minerals -= TREE.units[wanted].minerals
            if minerals >= 0 and (site := self._site(scene, wanted)):
                yield _command(_MAKE[wanted], [_nearest(scene.miners, site)], site)
        shortages = (
            ("SCV", "CommandCenter", self.WORKERS - len(own["SCV"])),
            ("Marine", "Barracks", self._wave_size + 2 - len(self._guards(scene))),
        )
        room = common.food_cap - common.food_used
        for name, producer, missing in shortages:
            idle = [b for b in own[producer] if b.build_progress == 1 and not b.orders]
            for building in idle[: max(0, missing)]:
                minerals -= TREE.units[name].minerals
                room -= TREE.units[name].supply
                if minerals >= 0 and room >= 0:
                    yield _command(_MAKE[name], [building])

    def _wanted_building(self, scene: _Scene) -> str | None:
        """It builds one thing at a time."""
        own, common = scene.own, scene.common
        if not scene.miners or len(scene.miners) < len(own["SCV"]):
            return None
        if any(building.build_progress < 1 for building in scene.buildings):
            return None
        tight = common.food_cap - common.food_used <= 2 + len(own["Barracks"])
        if not own["SupplyDepot"] or (tight and common.food_cap < ECONOMY.supply_limit):
            return "SupplyDepot"
        due = sum(scene.minute >= minute for minute in self.BARRACKS_MINUTES)
        return "Barracks" if len(own["Barracks"]) < due else None

    def _site(self, scene: _Scene, name: str) -> complex | None:
        fields = np.array([_at(field) for field in scene.fields])
        for site in self._sites:
            if (abs(fields - site) > 7).all():
                request = query_pb2.RequestQuery(ignore_resource_requirements=True)
                request.placements.add(
                    ability_id=_MAKE[name], target_pos={"x": site.real, "y": site.imag}
                )
                if self._query(request).placements[0].result == Result.Success:
                    return site
        return None

    def _guards(self, scene: _Scene) -> list[Unit]:
        return [marine for marine in scene.own["Marine"] if marine.tag not in self._attackers]

    def _fight(self, scene: _Scene) -> Iterator[Command]:
        guards = self._guards(scene)
        buildings = np.array([_at(building) for building in scene.buildings])
        intruders = [
            enemy
            for enemy in scene.enemies
            if (abs(buildings - _at(enemy)) < self.DEFENDED_RADIUS).any()
        ]
        if intruders:
            yield from self._defend(scene, guards, intruders)
        elif scene.minute >= self._next_wave and len(guards) >= self._wave_size:
            self._attackers.update(marine.tag for marine in guards[: self._wave_size])
            self._next_wave = scene.minute + self.WAVE_MINUTES
            self._wave_size = min(self._wave_size + self.WAVE_GROWTH, self.LARGEST_WAVE)
        else:
            strays = [m for m in guards if not m.orders and abs(_at(m) - self._guard_post) > 5]
            chasers = [s for s in scene.miners if s.orders and s.orders[0].ability_id == _ATTACK]
            if strays:
                yield _command(_ATTACK, strays, self._guard_post)
            if chasers and scene.fields:
                yield _command(_GATHER, chasers, _nearest(scene.fields, self._home))
        yield from self._attack(scene)

    def _defend(
        self, scene: _Scene, guards: list[Unit], intruders: list[Unit]
    ) -> Iterator[Command]:
        threat = _at(_nearest(intruders, self._home))
        if guards:
            yield _command(_ATTACK, guards, threat)
        elif militia := [scv for scv in scene.miners if abs(_at(scv) - threat) < 8]:
            yield _command(_ATTACK, militia[: 2 * len(intruders)], threat)

    def _attack(self, scene: _Scene) -> Iterator[Command]:
        """Go for the known buildings; with none, search where it has not looked for longest."""
        attackers = [marine for marine in scene.own["Marine"] if marine.tag in self._attackers]
        targets = [enemy for enemy in scene.enemies if "building" in _TYPES[enemy.unit_type].traits]
        for marine in attackers:
            here = _at(marine)
            if targets:
                yield _command(_ATTACK, [marine], _at(_nearest(targets, here)))
            elif self._last_seen[0] < 0:
                yield _command(_ATTACK, [marine], self._enemy_start)
            elif not marine.orders:
                lookout = (self._last_seen + abs(self._lookouts - here) / 100).argmin()
                # Counting its surroundings as seen sends the next marine elsewhere.
                self._last_seen[abs(self._lookouts - self._lookouts[lookout]) < 7] = scene.minute
                yield _command(_ATTACK, [marine], self._lookouts.item(lookout))
