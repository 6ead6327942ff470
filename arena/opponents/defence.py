"""How a computer player meets what comes into its bases: with troops, and with workers."""

import math

from .intelligence import Intelligence
from .militia import closest, demolish, militia_near, repair
from .placement import MAIN_RADIUS
from .scene import Scene, Unit, distance_to, nearest, positions, strength_of, towards, within
from .targeting import focus_fire

_DEFENDED_RADIUS = 14  # round each building
_FIGHT_RADIUS = 13  # those this near an intruder are with it
_LAST_STAND = 9.5  # with an intruder this near a town hall, it fights at any odds
_LEASH = 24  # how far from their post the guards follow an enemy
_WORKER_LEASH = 12  # from a town hall
_MILITIA_WORTH = 0.6  # the share of its strength that a crowd of workers brings to bear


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
        defenders += militia_near(scene, threat.position, 8)[: 2 * len(intruders)]
    scene.order("attack", defenders, threat.position)


class Defence:
    def __init__(self, intelligence: Intelligence, focuses: bool) -> None:
        self._intelligence, self._focuses = intelligence, focuses
        self._is_fighting = False
        self.is_besieged = False  # by static defence that it cannot overcome

    def intruders(self, scene: Scene, guards: list[Unit], post: complex) -> list[Unit]:
        """Also any building in its main, and whatever comes to the post or shoots at a guard."""
        found = find_intruders(scene)
        for enemy in scene.enemies:
            at, reach = enemy.position, enemy.kind.ground_range
            if enemy in found:
                continue
            if enemy.kind.group == "building":
                is_intruder = abs(at - scene.controls.home) < MAIN_RADIUS
            else:
                is_intruder = reach and abs(at - post) < _LEASH and within(guards, at, reach + 8)
            if is_intruder:
                found.append(enemy)
        return found

    def defend(
        self, scene: Scene, guards: list[Unit], intruders: list[Unit], post: complex
    ) -> None:
        """Fight the most pressing party of them, or else gather at the post until it can."""
        depths = distance_to(scene.halls or scene.buildings, positions(intruders)).tolist()
        depth, threat = min(
            zip(depths, intruders, strict=True), key=lambda pair: pair[0] + _unimportance(pair[1])
        )
        at = threat.position
        party = within(intruders, at, _FIGHT_RADIUS)
        guards = _able(guards + within(scene.free(scene.own["Queen"]), at, _LEASH), party)
        cover = [b for b in within(scene.buildings, at, 8.5) if b.is_static_defence and b.is_ready]
        militia = (
            militia_near(scene, at, 22) if depth < _WORKER_LEASH and _can_be_caught(threat) else []
        )

        ours = strength_of(within(guards, at, 30)) + strength_of(cover)
        ours += strength_of(w for w in scene.workers if w.target == threat.slot)
        theirs = self._intelligence.strength_near(scene, at, _FIGHT_RADIUS)
        theirs += strength_of(enemy for enemy in party if enemy.kind.group == "worker")
        with_militia = ours + _MILITIA_WORTH * strength_of(militia)
        is_cornered = depth < _LAST_STAND or abs(at - post) < 7 or bool(cover)
        refuges = [h for h in scene.halls if abs(h.position - at) > _LEASH]
        is_hopeless = with_militia < theirs / 2 and bool(refuges)
        odds = 0.8 if self._is_fighting else 1.2
        must_fight = is_cornered and not is_hopeless and threat.kind.group != "building"
        self._is_fighting = with_militia > odds * theirs or must_fight
        self.is_besieged = threat.is_static_defence and not self._is_fighting
        if is_cornered and is_hopeless:
            post = towards(nearest(refuges, at).position, at, 5)
        pulled: list[Unit] = []
        if self._is_fighting and militia:
            wanted = math.ceil(len(militia) * (1.5 * theirs - ours) / (with_militia - ours))
            is_scout = len(party) == 1 and threat.kind.group == "worker"
            pulled = closest(militia, threat, min(wanted, 1) if is_scout else wanted)
            scene.order("attack", pulled, at)
        awaits_militia = pulled and ours < theirs and not within(pulled, at, 6)
        if self._is_fighting and not awaits_militia:
            self._engage(scene, guards, threat, party)
        else:
            scene.order("move", [g for g in guards if abs(g.position - post) > 4], post)
            scene.busy.update(guard.slot for guard in guards)
        demolish(scene, intruders, self._intelligence)
        repair(scene, cover)

    def _engage(self, scene: Scene, guards: list[Unit], threat: Unit, party: list[Unit]) -> None:
        """Those that cannot hit the threat go for one that they can."""
        if self._focuses:
            focus_fire(scene, guards)
        guards = scene.free(guards)
        scene.order("attack", [g for g in guards if g.range_against(threat)], threat.position)
        rest = [enemy for enemy in party if enemy.kind.flies != threat.kind.flies]
        scene.order("attack", scene.free(guards), nearest(rest or party, threat.position).position)


def _unimportance(enemy: Unit) -> float:
    """As a distance: troops come before a worker or a building that is not much nearer."""
    if enemy.kind.group == "building":
        return 6 if enemy.is_static_defence else 30
    return 10 if enemy.kind.group == "worker" or not enemy.strength else 0


def _can_be_caught(enemy: Unit) -> bool:
    """By workers."""
    kites = enemy.kind.ground_range > 2 and enemy.kind.type.speed > 2.9
    return enemy.kind.group != "building" and not enemy.kind.flies and not kites


def _able(guards: list[Unit], party: list[Unit]) -> list[Unit]:
    """Those that can hit one of the party, and their healers and detectors."""
    samples = {enemy.kind.flies: enemy for enemy in party}.values()
    return [g for g in guards if not g.strength or any(map(g.range_against, samples))]
