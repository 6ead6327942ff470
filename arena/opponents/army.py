"""A computer player's army: it guards the bases, attacks in waves and hunts the last buildings."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from ..data.arrays import ability_id, verbs
from ..data.rulebook import TREE
from ..orders.commands import Command
from ..terrain.maps import Map, cells
from .known_situation import Piece, Plan, Scene, command, nearest, tell

_ATTACK = ability_id("GeneralAttack/0")
_DEFENDED_RADIUS = 14  # round each building
_POST_DISTANCE = 10  # from the foremost base towards the enemy
_GROUP_RADIUS = 9
_ENGAGED = 12  # an enemy this near means a fight


def supply_of(pieces: Iterable[Piece]) -> float:
    return sum(piece.type.supply for piece in pieces)


class Army:
    def __init__(
        self, terrain: Map, home: complex, starts: list[complex], plan: Plan, delay: float
    ) -> None:
        self._home, self._starts, self._plan = home, starts, plan
        self._next_wave = plan.first_wave_minute + delay
        self._waves = list(plan.waves)
        self._attackers: set[int] = set()
        rows, columns = np.nonzero(terrain.placeable)
        self._points = columns + 0.5 + 1j * (rows + 0.5)
        self._lookouts = np.append(starts, self._points[(rows % 6 == 0) & (columns % 6 == 0)])
        self._lookout_cells = np.ravel_multi_index(cells(self._lookouts), terrain.height.shape)
        self._last_seen = np.zeros(len(self._lookouts))
        self._last_seen[: len(starts)] = -math.inf

    def troops_wanted(self, scene: Scene) -> float:
        """In supply."""
        ordered = sum(
            ability.batch * TREE.units[ability.makes].supply
            for piece in (*scene.buildings, *scene.own["Egg"])
            for ability in piece.doing
            if ability.makes in self._plan.army
        )
        return self._waves[0] + self._plan.reserve - supply_of(self._guards(scene)) - ordered

    def intruders(self, scene: Scene) -> list[Piece]:
        buildings = np.array([building.at for building in scene.buildings])
        return [
            enemy
            for enemy in scene.enemies
            if (enemy.type.weapons or "flies" not in enemy.type.traits)
            and (abs(buildings - enemy.at) < _DEFENDED_RADIUS).any()
        ]

    def lead(self, scene: Scene, intruders: list[Piece]) -> Iterator[Command]:
        lit = np.frombuffer(scene.visibility, np.uint8)[self._lookout_cells] == 2
        self._last_seen[lit] = scene.minute
        guards = self._guards(scene)
        is_full = scene.common.food_used > 190 and guards
        if intruders:
            yield from self._defend(scene, guards, intruders)
        elif scene.minute >= self._next_wave and (supply_of(guards) >= self._waves[0] or is_full):
            self._launch(scene, guards)
        else:
            yield from self._stand_guard(scene, guards)
        yield from self._attack(scene)

    def _troops(self, scene: Scene) -> list[Piece]:
        army = scene.groups["army"]
        return [p for p in army if p.type.atom not in ("queen", "overlord") and p.is_ready]

    def _guards(self, scene: Scene) -> list[Piece]:
        return [piece for piece in self._troops(scene) if piece.raw.tag not in self._attackers]

    def _launch(self, scene: Scene, guards: list[Piece]) -> None:
        wanted = math.inf if self._plan.regroups else self._waves[0]
        for piece in guards:
            if wanted > 0:
                self._attackers.add(piece.raw.tag)
                wanted -= piece.type.supply
        self._next_wave = scene.minute + self._plan.wave_minutes
        self._waves = self._waves[1:] or self._waves

    def _stand_guard(self, scene: Scene, guards: list[Piece]) -> Iterator[Command]:
        enemy = sum(self._starts) / len(self._starts)
        front = nearest(scene.halls, enemy).at if scene.halls else self._home
        ahead = front + _POST_DISTANCE * np.exp(1j * np.angle(enemy - front))
        post = self._points.item(abs(self._points - ahead).argmin())
        spread = 4 + math.sqrt(len(guards)) / 2
        if strays := [g for g in guards if not g.doing and abs(g.at - post) > spread]:
            yield command(_ATTACK, strays, post)
        for worker in scene.miners:
            if worker.verb == "attack":
                yield tell(worker, "stop")

    def _defend(
        self, scene: Scene, guards: list[Piece], intruders: list[Piece]
    ) -> Iterator[Command]:
        threat = nearest(intruders, self._home)
        queens = [queen for queen in scene.own["Queen"] if abs(queen.at - threat.at) < 20]
        if guards or queens:
            yield command(_ATTACK, guards + queens, threat.at)
        outmatched = self._plan.regroups and supply_of(guards + queens) < supply_of(intruders) / 2
        militia = [worker for worker in scene.miners if abs(worker.at - threat.at) < 8]
        if militia and (not guards or outmatched) and "flies" not in threat.type.traits:
            yield command(_ATTACK, militia[: 2 * len(intruders)], threat.at)

    def _attack(self, scene: Scene) -> Iterator[Command]:
        """Go for the known buildings; with none, search where it has not looked for longest."""
        attackers = [piece for piece in self._troops(scene) if piece.raw.tag in self._attackers]
        if not attackers:
            return
        heart = nearest(attackers, sum(piece.at for piece in attackers) / len(attackers)).at
        targets = [enemy for enemy in scene.enemies if enemy.type.group == "building"]
        unvisited = [
            at for at, seen in zip(self._starts, self._last_seen, strict=False) if seen < 0
        ]
        if not targets and not unvisited:
            yield from self._search(scene, [piece for piece in attackers if not piece.doing])
            return
        goal = nearest(targets, heart).at if targets else unvisited[0]
        foes = [
            e for e in scene.enemies if e.type.group == "army" and abs(e.at - heart) < 2 * _ENGAGED
        ]
        if self._plan.regroups:
            if supply_of(foes) > 1.6 * supply_of(attackers):
                self._attackers.clear()
                yield command(ability_id("GeneralMove/0"), attackers, self._home)
                return
            if foes:
                goal = nearest(foes, heart).at
            elif leaders := [p for p in attackers if _is_ahead(p.at, heart, goal)]:
                yield command(_ATTACK, leaders, heart)
                attackers = [piece for piece in attackers if piece not in leaders]
        if escorts := [piece for piece in attackers if not piece.type.weapons]:
            yield command(_ATTACK, escorts, heart)
        if fighters := [piece for piece in attackers if piece.type.weapons and piece.type.speed]:
            yield command(_ATTACK, fighters, goal)

    def _search(self, scene: Scene, idle: list[Piece]) -> Iterator[Command]:
        for piece in idle[:12]:
            lookout = (self._last_seen + abs(self._lookouts - piece.at) / 100).argmin()
            # Counting its surroundings as seen sends the next one elsewhere.
            self._last_seen[abs(self._lookouts - self._lookouts[lookout]) < 7] = scene.minute
            yield command(_ATTACK, [piece], self._lookouts.item(lookout))


def _is_ahead(point: complex, heart: complex, goal: complex) -> bool:
    return abs(point - heart) > _GROUP_RADIUS and _ENGAGED < abs(point - goal) < abs(heart - goal)


def use_abilities(scene: Scene, plan: Plan) -> Iterator[Command]:
    armed = np.array([enemy.at for enemy in scene.enemies if enemy.type.weapons])
    for piece in scene.buildings + scene.groups["army"]:
        for verb in filter(verbs(piece.type).__contains__, plan.habits):
            ability = verbs(piece.type)[verb]
            if piece.raw.energy < ability.energy or not scene.finished.issuperset(ability.needs):
                continue
            danger = abs(armed - piece.at).min(initial=math.inf)
            healthy = piece.raw.health > 0.7 * piece.raw.health_max and not piece.raw.buff_ids
            if target := _target_for(scene, piece, verb):
                yield tell(piece, verb, target)
            elif {"stim": danger < 7 and healthy, "siege": danger < 13, "unsiege": danger > 15}.get(
                verb
            ):
                yield tell(piece, verb)


def _target_for(scene: Scene, caster: Piece, verb: str) -> Piece | None:
    options: list[Piece] = []
    if verb == "injectLarva" and caster.verb != verb:
        options = [h for h in scene.halls if not h.raw.buff_ids and abs(h.at - caster.at) < 16]
    elif verb == "chronoBoost":
        options = [b for b in scene.buildings if b.doing and not b.raw.buff_ids]
    elif verb == "calldownMule":
        options = [f for f in scene.fields if f.raw.mineral_contents > 300]
        options = [f for f in options if any(abs(f.at - hall.at) < 10 for hall in scene.halls)]
    return nearest(options, caster.at) if options else None
