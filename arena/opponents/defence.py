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
_ODDS_TO_BEGIN, _ODDS_TO_STAY, _HOPELESS = 1.2, 0.8, 0.5  # its strength over theirs
_MILITIA_WORTH = 0.6  # the share of its strength that a crowd of workers brings to bear


def find_intruders(scene: Scene) -> list[Unit]:
    enemies = [e for e in scene.enemies if e.strength or not e.kind.flies]
    if not enemies:
        return []
    distances = distance_to(scene.buildings, positions(enemies)).tolist()
    return [
        e for e, distance in zip(enemies, distances, strict=True) if distance < _DEFENDED_RADIUS
    ]


def further_intruders(
    scene: Scene, found: list[Unit], guards: list[Unit], post: complex
) -> list[Unit]:
    """Any building in its main, and whatever comes near enough to shoot at a guard."""

    def intrudes(enemy: Unit) -> bool:
        at, reach = enemy.position, enemy.kind.ground_range
        if enemy.kind.group == "building":
            return abs(at - scene.controls.home) < MAIN_RADIUS
        return bool(reach and abs(at - post) < _LEASH and within(guards, at, reach + 8))

    return [enemy for enemy in scene.enemies if enemy not in found and intrudes(enemy)]


def defend_plainly(scene: Scene, guards: list[Unit], intruders: list[Unit]) -> None:
    """All go for the nearest intruder. Workers that it comes near fight only if nobody else can."""
    threat = nearest(intruders, scene.controls.home)
    defenders = guards + within(scene.own["Queen"], threat.position, 20)
    if not guards and not threat.kind.flies:
        defenders += militia_near(scene, threat.position, 8)[: 2 * len(intruders)]
    scene.order("attack", defenders, threat.position)


class Fight:
    """The most pressing party of intruders, and who could face it."""

    def __init__(
        self, scene: Scene, guards: list[Unit], intruders: list[Unit], intelligence: Intelligence
    ) -> None:
        depths = distance_to(scene.halls or scene.buildings, positions(intruders)).tolist()
        self.depth, self.threat = min(
            zip(depths, intruders, strict=True), key=lambda pair: pair[0] + _unimportance(pair[1])
        )
        at = self.threat.position
        self.party = within(intruders, at, _FIGHT_RADIUS)
        self.guards = _able(guards + within(scene.free(scene.own["Queen"]), at, _LEASH), self.party)
        self.cover = [
            b for b in within(scene.buildings, at, 8.5) if b.is_static_defence and b.is_ready
        ]
        self._militia = militia_near(scene, at) if self.depth < _worker_leash(self.threat) else []
        self._help = _MILITIA_WORTH * strength_of(self._militia)

        demolishers = [worker for worker in scene.workers if worker.target == self.threat.slot]
        self.ours = strength_of([*within(self.guards, at, 30), *self.cover, *demolishers])
        self.theirs = intelligence.strength_near(scene, at, _FIGHT_RADIUS)
        self.theirs += strength_of(enemy for enemy in self.party if enemy.kind.group == "worker")
        self.odds = (self.ours + self._help) / max(1, self.theirs)

    def militia_needed(self) -> list[Unit]:
        """To win by a margin. One is enough for a scout."""
        share = (1.5 * self.theirs - self.ours) / max(1, self._help)
        wanted = math.ceil(len(self._militia) * share)
        is_scout = len(self.party) == 1 and self.threat.kind.group == "worker"
        return closest(self._militia, self.threat, min(wanted, 1) if is_scout else wanted)


class Defence:
    def __init__(self, intelligence: Intelligence, focuses: bool) -> None:
        self._intelligence, self._focuses = intelligence, focuses
        self._is_fighting = False
        self.is_besieged = False  # by static defence that it cannot overcome

    def defend(
        self, scene: Scene, guards: list[Unit], intruders: list[Unit], post: complex
    ) -> None:
        """Fight the most pressing party of them, or else gather until it can."""
        fight = Fight(scene, guards, intruders, self._intelligence)
        threat, at = fight.threat, fight.threat.position
        is_cornered = fight.depth < _LAST_STAND or abs(at - post) < 7 or bool(fight.cover)
        refuges = [hall for hall in scene.halls if abs(hall.position - at) > _LEASH]
        if is_cornered and refuges and fight.odds < _HOPELESS:
            is_cornered, post = False, towards(nearest(refuges, at).position, at, 5)
        dares = fight.odds > (_ODDS_TO_STAY if self._is_fighting else _ODDS_TO_BEGIN)
        self._is_fighting = dares or (is_cornered and threat.kind.group != "building")
        self.is_besieged = threat.is_static_defence and not self._is_fighting

        pulled = fight.militia_needed() if self._is_fighting else []
        scene.order("attack", pulled, at)
        awaits_militia = pulled and fight.ours < fight.theirs and not within(pulled, at, 6)
        if self._is_fighting and not awaits_militia:
            self._engage(scene, fight.guards, threat, fight.party)
        else:
            scene.order("move", [g for g in fight.guards if abs(g.position - post) > 4], post)
            scene.busy.update(guard.slot for guard in fight.guards)
        demolish(scene, intruders, self._intelligence)
        repair(scene, fight.cover)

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


def _worker_leash(enemy: Unit) -> float:
    """How far from a town hall workers go for it. They cannot catch what is fast and ranged."""
    kind = enemy.kind
    if kind.flies or kind.group == "building":
        return 0
    if kind.ground_range > 2:
        return 12 if kind.type.speed < 2.9 else 0
    return 18 if kind.group == "worker" else 12


def _able(guards: list[Unit], party: list[Unit]) -> list[Unit]:
    """Those that can hit one of the party, and their healers and detectors."""
    samples = {enemy.kind.flies: enemy for enemy in party}.values()
    return [g for g in guards if not g.strength or any(map(g.range_against, samples))]
