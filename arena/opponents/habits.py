"""When a computer player's units use their abilities."""

from collections.abc import Callable

from ..data.arrays import verbs
from ..data.rulebook import TREE
from .intelligence import Intelligence
from .plans import Plan
from .scene import Scene, Unit, distance_to, nearest, positions, within


def use_abilities(scene: Scene, plan: Plan, intelligence: Intelligence) -> None:
    for verb in plan.habits:
        for name in _USERS[verb]:
            if users := scene.own.get(name):
                ability = verbs(users[0].kind.type)[verb]
                if scene.view.upgrades.issuperset(ability.needs):
                    able = [u for u in users if u.is_ready and u.energy >= ability.energy]
                    if able := scene.free(able):
                        _HABITS[verb](scene, able, intelligence)


def _use(scene: Scene, verb: str, users: list[Unit], target: Unit | complex | None = None) -> bool:
    return bool(users) and scene.command(verbs(users[0].kind.type)[verb], users, target)


def _by_danger(scene: Scene, units: list[Unit], least: float, most: float) -> list[Unit]:
    """Those whose nearest armed enemy is between two distances."""
    armed = [enemy for enemy in scene.enemies if enemy.strength and not enemy.kind.flies]
    distances = distance_to(armed, positions(units)).tolist()
    return [unit for unit, d in zip(units, distances, strict=True) if least <= d <= most]


def _inject(scene: Scene, queens: list[Unit], _: Intelligence) -> None:
    taken = [queen.target for queen in scene.own["Queen"]]
    halls = [hall for hall in scene.halls if not hall.buffed and hall.slot not in taken]
    for hall in halls:
        free = [q for q in scene.free(queens) if q.ability.atom != "injectLarva"]
        if free := _by_danger(scene, free, 10, float("inf")):
            queen = nearest(free, hall.position)
            if (
                nearest(scene.halls, queen.position) is hall
                or len(within(scene.own["Queen"], queen.position, 10)) > 1
            ):
                _use(scene, "injectLarva", [queen], hall)


def _transfuse(scene: Scene, queens: list[Unit], _: Intelligence) -> None:
    for unit in (*scene.own["Queen"], *scene.own["SpineCrawler"], *scene.own["Roach"]):
        if unit.is_ready and unit.life < unit.kind.type.health - 90 and not unit.buffed:
            healers = [q for q in within(scene.free(queens), unit.position, 7) if q is not unit]
            _use(scene, "transfuse", healers[:1], unit)


def _chrono_boost(scene: Scene, halls: list[Unit], intelligence: Intelligence) -> None:
    working = [b for b in scene.buildings if b.orders and b.is_ready and not b.buffed]
    if intelligence.is_rushed:
        working = [building for building in working if building not in scene.halls]
    if working and scene.view.supply_cap > 15:
        _use(scene, "chronoBoost", halls[:1], working[-1])
        scene.busy.discard(halls[0].slot)


def _call_mule(scene: Scene, orbitals: list[Unit], intelligence: Intelligence) -> None:
    if "cloak" in intelligence.signs:  # it keeps a scan
        orbitals = [orbital for orbital in orbitals if orbital.energy >= 100]
    if orbitals and scene.fields:
        richest = max(scene.halls, key=lambda hall: (hall.ideal, hall.slot))
        _use(scene, "calldownMule", orbitals[:1], nearest(scene.fields, richest.position))


def _scan(scene: Scene, orbitals: list[Unit], _: Intelligence) -> None:
    for enemy in scene.cloaked:
        near = within(scene.troops, enemy.position, 10)
        if enemy.strength and sum(unit.range_against(enemy) > 0 for unit in near) > 2:
            _use(scene, "scan", orbitals[:1], enemy.position)
            return


def _load(scene: Scene, bunkers: list[Unit], intelligence: Intelligence) -> None:
    for bunker in bunkers:
        if not intelligence.is_rushed:
            _use(scene, "unloadAll", [bunker])
        elif marines := within(scene.free(scene.own["Marine"]), bunker.position, 12):
            marine = nearest(marines, bunker.position)
            if _use(scene, "load", [bunker], marine):
                scene.busy.add(marine.slot)


def _stim(scene: Scene, infantry: list[Unit], _: Intelligence) -> None:
    fit = [u for u in infantry if u.cooldown and not u.buffed and u.life > 0.7 * u.kind.type.health]
    _use(scene, "stim", fit and _by_danger(scene, fit, 0, 8))


def _siege(scene: Scene, tanks: list[Unit], _: Intelligence) -> None:
    _use(scene, "siege", _by_danger(scene, tanks, 4, 13))


def _unsiege(scene: Scene, tanks: list[Unit], _: Intelligence) -> None:
    _use(
        scene, "unsiege", _by_danger(scene, [t for t in tanks if not t.cooldown], 15, float("inf"))
    )


_HABITS: dict[str, Callable[[Scene, list[Unit], Intelligence], None]] = {
    "injectLarva": _inject,
    "transfuse": _transfuse,
    "chronoBoost": _chrono_boost,
    "calldownMule": _call_mule,
    "scan": _scan,
    "load": _load,
    "stim": _stim,
    "siege": _siege,
    "unsiege": _unsiege,
}
_USERS = {verb: [u.name for u in TREE.units.values() if verb in verbs(u)] for verb in _HABITS}
_USERS["load"] = ["Bunker"]
