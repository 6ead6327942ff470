"""How a computer player meets what comes into its bases: with troops, and with workers."""

import math

from .intelligence import Intelligence
from .placement import MAIN_RADIUS
from .scene import Scene, Unit, distance_to, nearest, positions, strength_of, within
from .targeting import focus_fire

_DEFENDED_RADIUS = 14  # round each building
_FIGHT_RADIUS = 13  # those this near an intruder are with it
_LAST_STAND = 9.5  # with an intruder this near a town hall, it fights at any odds
_WORKER_LEASH = 15  # from a town hall
_WORKER_DAMAGE = 0.16  # to a building, in a loop
_BADLY_HURT = 11


def find_intruders(scene: Scene) -> list[Unit]:
    enemies = [e for e in scene.enemies if e.strength or not e.kind.flies]
    if not enemies:
        return []
    distances = distance_to(scene.buildings, positions(enemies)).tolist()
    return [
        e for e, distance in zip(enemies, distances, strict=True) if distance < _DEFENDED_RADIUS
    ]


def defend_plainly(scene: Scene, guards: list[Unit], intruders: list[Unit]) -> None:
    """All go for the nearest intruder. Workers that it comes near fight only if nobody else can."""
    threat = nearest(intruders, scene.controls.home)
    defenders = guards + within(scene.own["Queen"], threat.position, 20)
    if not guards and not threat.kind.flies:
        defenders += within(_pullable(scene), threat.position, 8)[: 2 * len(intruders)]
    scene.order("attack", defenders, threat.position)


class Defence:
    def __init__(self, intelligence: Intelligence, focuses: bool) -> None:
        self._intelligence, self._focuses = intelligence, focuses
        self._is_fighting = False

    def intruders(self, scene: Scene, guards: list[Unit]) -> list[Unit]:
        """Also any building in its main, and whatever has a guard within range."""
        found = find_intruders(scene)
        for enemy in scene.enemies:
            if enemy in found or not within(scene.halls, enemy.position, MAIN_RADIUS):
                continue
            reach = enemy.kind.ground_range
            if enemy.kind.group == "building" or (
                reach and within(guards, enemy.position, reach + 3)
            ):
                found.append(enemy)
        return found

    def defend(
        self, scene: Scene, guards: list[Unit], intruders: list[Unit], post: complex
    ) -> None:
        halls = positions(scene.halls or scene.buildings)
        depths = dict(
            zip(intruders, distance_to(halls, positions(intruders)).tolist(), strict=True)
        )
        threat = min(intruders, key=lambda enemy: depths[enemy] + _unimportance(enemy))
        at, depth = threat.position, depths[threat]
        guards = guards + within(scene.free(scene.own["Queen"]), at, 24)
        party = within(intruders, at, _FIGHT_RADIUS)
        their_workers = [enemy for enemy in party if enemy.kind.group == "worker"]
        theirs = self._intelligence.strength_near(scene, at, _FIGHT_RADIUS)
        theirs += strength_of(their_workers) + strength_of(
            e for e in party if e.kind.name == "Queen"
        )
        able = [g for g in guards if not g.strength or any(g.range_against(e) for e in party)]
        cover = [b for b in within(scene.buildings, at, 8.5) if b.is_static_defence and b.is_ready]
        ours = strength_of(within(able, at, 30)) + strength_of(cover)

        pool = [w for w in within(_pullable(scene), at, 22) if w.life > _BADLY_HURT]
        is_cornered = threat.kind.group != "building" and (depth < _LAST_STAND or bool(cover))
        can_pull = depth < _WORKER_LEASH and _can_be_caught(threat) and threat.strength > 0
        helpers = strength_of(pool) * 0.6 * can_pull
        odds = 0.8 if self._is_fighting else 1.2
        self._is_fighting = is_cornered or ours + helpers > odds * theirs
        if self._is_fighting:
            if self._focuses:
                focus_fire(scene, able)
            _engage(scene, scene.free(able), threat, party)
            is_hopeless = ours + helpers < theirs / 2 and len(scene.halls) > 1
            if can_pull and pool and not is_hopeless:
                wanted = math.ceil((1.5 * theirs - ours) / (helpers / len(pool)))
                wanted = min(wanted, 1) if party == their_workers == [threat] else wanted
                scene.order("attack", _closest(pool, threat, wanted), at)
        else:
            scene.order("move", [g for g in able if abs(g.position - post) > 4], post)
            scene.busy.update(guard.slot for guard in able)
        self._tear_down(scene, intruders)
        _repair(scene, cover)

    def _tear_down(self, scene: Scene, intruders: list[Unit]) -> None:
        """Send enough workers to destroy static defence before it is finished."""
        rising = [e for e in intruders if e.kind.group == "building" and not e.is_ready]
        spare = scene.view.workers * 3 // 4
        for building in sorted(rising, key=lambda b: (not b.is_static_defence, -b.progress)):
            unit, at = building.kind.type, building.position
            if not (building.is_static_defence or unit.name in ("Pylon", "Hatchery")):
                continue
            defenders = strength_of(within(scene.groups["army"], at, 12))
            if self._intelligence.strength_near(scene, at, 9) > defenders + 50:
                continue
            life = building.life + (unit.health + unit.shields) * (1 - building.progress)
            wanted = math.ceil(life / _WORKER_DAMAGE / (unit.loops * (1 - building.progress) + 1))
            wanted = min(wanted + 1, 6 if building.is_static_defence else 3, spare)
            pool = [w for w in within(_pullable(scene), at, MAIN_RADIUS) if w.life > _BADLY_HURT]
            scene.order("attack", _closest(pool, building, wanted), building)
            spare -= wanted


def _unimportance(enemy: Unit) -> float:
    """As a distance: troops come before a worker or a building that is not much nearer."""
    if enemy.kind.group == "building":
        return 6 if enemy.is_static_defence else 30
    return 10 if enemy.kind.group == "worker" or not enemy.strength else 0


def _can_be_caught(enemy: Unit) -> bool:
    """By workers."""
    kites = enemy.kind.ground_range > 2 and enemy.kind.type.speed > 2.9
    return not enemy.kind.flies and not kites


def _pullable(scene: Scene) -> list[Unit]:
    return [w for w in scene.free(scene.workers) if w.ability.atom != "build" and w.orders < 2]


def _closest(workers: list[Unit], enemy: Unit, count: int) -> list[Unit]:
    """Those that are at it already stay."""

    def distance(worker: Unit) -> float:
        is_at_it = worker.target == enemy.slot or worker.ability.atom in ("attack", "repair")
        return abs(worker.position - enemy.position) - 6 * is_at_it

    return sorted(workers, key=distance)[: max(0, count)]


def _engage(scene: Scene, guards: list[Unit], threat: Unit, party: list[Unit]) -> None:
    """Those that cannot hit the threat go for one that they can."""
    scene.order("attack", [g for g in guards if g.range_against(threat)], threat.position)
    if others := [guard for guard in guards if not guard.range_against(threat)]:
        rest = [enemy for enemy in party if enemy.kind.flies != threat.kind.flies]
        scene.order("attack", others, nearest(rest or party, threat.position).position)


def _repair(scene: Scene, cover: list[Unit]) -> None:
    for building in cover:
        if building.kind.type.race == "terran" and building.life < building.kind.type.health:
            pool = within(_pullable(scene), building.position, _WORKER_LEASH)
            scene.order("repair", _closest(pool, building, 4), building)
