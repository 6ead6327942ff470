"""The conditions that units are in.

Most units are in a state that one has been in before, so each state is worked out once.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import repeat
from operator import attrgetter, gt
from typing import Any, NamedTuple

from s2clientprotocol import raw_pb2

from ..ontology.model import LOOPS_PER_SECOND, Ability, UnitType
from ..world.table import NOBODY, Selection
from ..world.units import CARRIED, IN_GAS, PRESENT
from ..world.world import World, changes_with_units, may_have_addon

Conditions = tuple[str, ...]

_OF_VERB = {
    "move": "moving",
    "patrol": "patrolling",
    "hold": "holding",
    "attack": "attacking",
    "gather": "gathering",
    "returnCargo": "gathering",
    "repair": "repairing",
    "morph": "morphing",
}
_OF_CLOAK: dict[int, tuple[str, ...]] = {
    raw_pb2.Cloaked: ("cloaked",),
    raw_pb2.CloakedAllied: ("cloaked",),
    raw_pb2.CloakedDetected: ("cloaked", "detected"),
}


class _Looks(NamedTuple):
    """What anyone who sees a unit can tell."""

    form: UnitType
    finished: bool
    on_creep: bool
    was_hurt: bool
    hallucination: bool
    listed: tuple[int, bool, int, bool]  # its display type, is_flying, cloak and is_powered
    buffs: Conditions


def of_own(world: World, units: Selection) -> Callable[[], list[Conditions]]:
    table, own, looks = world.table, world.own, _looks(world, units)
    healers = own.ids[table.abilities.map(_heals, table.order["ability"][own.ids])]
    patients = {*table.order["target"][healers].tolist()}
    lists, addons = table.order_lists.items(), _addons(world)
    builders = {id_ for id_, orders in lists for order in orders if order.ability.atom == "build"}

    def conditions() -> list[Conditions]:
        ids, order = units.ids.tolist(), units.order
        states = (
            looks(),
            map(table.abilities.items.__getitem__, order["ability"].tolist()),
            (order["target"] != NOBODY).tolist(),
            map(builders.__contains__, ids),
            units.presence.tolist(),
            units.in_shell.tolist(),
            map(gt, map(attrgetter("weapon_cooldown"), units.raws), repeat(0)),
            map(patients.__contains__, ids),
            map(addons.get, ids),
        )
        return [*map(_of_own, *states)]

    return conditions


def of_enemies(world: World, units: Selection) -> Callable[[], list[Conditions]]:
    looks = _looks(world, units)
    return lambda: [*map(_of_enemy, looks())]


@lru_cache(maxsize=8192)
def _of_own(
    state: tuple[Any, ...],
    ability: Ability,
    has_target: bool,
    builds: bool,
    presence: int,
    in_shell: bool,
    cools_down: bool,
    is_healed: bool,
    addon: str | None,
) -> Conditions:
    looks, doing = _Looks(*state), _OF_VERB.get(ability.atom)
    holds = {
        "following" if doing == "moving" and has_target else doing: doing,
        "constructing": builds,
        "idle": ability.atom == "none" and presence == PRESENT and not in_shell,
        "loaded": presence in (CARRIED, IN_GAS),
        "coolingDown": cools_down,
        "beingHealed": is_healed,
        addon: addon,
        "unpowered": looks.finished and needs_power(looks.form) and not looks.listed[3],
    }
    return (*_those_that_hold(holds.items()), *_plain(looks))


@lru_cache(maxsize=8192)
def _of_enemy(state: tuple[Any, ...]) -> Conditions:
    looks = _Looks(*state)
    display, _, cloak, _ = looks.listed
    in_view, is_burrowed = display == raw_pb2.Visible, looks.form.mode == "burrowed"
    holds = {
        "beingConstructed": in_view and not looks.finished,
        "detected": in_view and is_burrowed and cloak != raw_pb2.CloakedDetected,
        "morphing": "cocoon" in looks.form.traits,
    }
    return (*_those_that_hold(holds.items()), *_plain(looks))


def _plain(looks: _Looks) -> Conditions:
    _, is_flying, cloak, _ = looks.listed
    flies = is_flying or "flies" in looks.form.traits
    holds = {
        looks.form.mode: looks.form.mode,
        "flying": flies,
        "onCreep": looks.on_creep and not flies,
        "underAttack": looks.was_hurt,
        "hallucination": looks.hallucination,
    }
    return (*_those_that_hold(holds.items()), *_OF_CLOAK.get(cloak, ()), *looks.buffs)


def _those_that_hold(conditions: Iterable[tuple[Any, object]]) -> Iterator[str]:
    return (condition for condition, holds in conditions if holds)


def _looks(world: World, units: Selection) -> Callable[[], Iterator[tuple[Any, ...]]]:
    """Gives the fields of _Looks for each unit, as they are in this frame."""
    names, recently, creep = world.catalog.buffs, world.loop - LOOPS_PER_SECOND, world.creep
    forms = world.table.forms.items

    def buffs(ids: Any) -> Conditions:
        return tuple(sorted({names[id_] for id_ in ids[:] if id_ in names}))

    return lambda: zip(
        map(forms.__getitem__, units.form.tolist()),
        units.finished.tolist(),
        creep[units.cells[::-1]].tolist(),
        (units.hurt_at > recently).tolist(),
        units.hallucination.tolist(),
        map(attrgetter("display_type", "is_flying", "cloak", "is_powered"), units.raws),
        [buffs(ids) if len(ids) else () for ids in map(attrgetter("buff_ids"), units.raws)],
        strict=True,
    )


def needs_power(form: UnitType) -> bool:
    return "requiresPsi" in form.traits


@changes_with_units
def _addons(world: World) -> dict[int, str]:
    return {id_: unit.addon_kind for id_, unit in world.own_of(may_have_addon).items()}


def _heals(ability: Ability) -> bool:
    return ability.atom == "heal"
