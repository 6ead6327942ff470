"""The conditions that units are in.

They are gathered as words in one text for each unit, since texts can be added to as an array.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress, count
from operator import attrgetter

import numpy as np
from s2clientprotocol import raw_pb2

from ..ontology.model import LOOPS_PER_SECOND, Ability, UnitType
from ..world.commands import verb_of
from ..world.table import NOBODY, Array, Selection, among, read
from ..world.units import CARRIED, IN_GAS, PRESENT
from ..world.world import World, may_have_addon

Conditions = Callable[[], list[tuple[str, ...]]]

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
_OF_CLOAK = {
    raw_pb2.Cloaked: " cloaked",
    raw_pb2.CloakedAllied: " cloaked",
    raw_pb2.CloakedDetected: " cloaked detected",
}


def of_own(world: World, units: Selection) -> Conditions:
    table, own = world.table, world.own
    builders = {unit.id for unit, _ in world.order_lists() if unit.order_to("build")}
    healers = own.ids[table.abilities.map(_heals, table.order["ability"][own.ids])]
    patients = {*table.order["target"][healers].tolist()}
    addons = {id_: unit.addon_kind for id_, unit in world.own_of(may_have_addon).items()}
    with_plain_ones = _plain(world, units)

    def conditions() -> list[tuple[str, ...]]:
        found = units.of_order(_of_order)
        if (
            follows := (units.of_order(verb_of) == "move") & (units.order["target"] != NOBODY)
        ).any():
            found[follows] = "following"
        if builders:
            _add(found, "constructing", among(units.ids, builders))
        presence = units.presence
        is_free = (presence == PRESENT) & ~units.in_shell
        _add(found, "idle", is_free & (units.order["ability"] == 0))
        _add(found, "loaded", (presence == CARRIED) | (presence == IN_GAS))
        _add(found, "coolingDown", units.read("weapon_cooldown") > 0)
        if patients:
            _add(found, "beingHealed", among(units.ids, patients))
        for kind in filter(None, {*addons.values()}):
            _add(found, kind, among(units.ids, {id_ for id_ in addons if addons[id_] == kind}))
        if len(needy := (units.of_form(needs_power) & units.finished).nonzero()[0]):
            found[needy[~read("is_powered", units.raws[needy], bool)]] += " unpowered"
        return with_plain_ones(found)

    return conditions


def of_enemies(world: World, units: Selection) -> Conditions:
    with_plain_ones = _plain(world, units)

    def conditions() -> list[tuple[str, ...]]:
        found, in_view = np.full(len(units.ids), "", object), has_figures(units)
        _add(found, "beingConstructed", in_view & ~units.finished)
        if (burrowed := in_view & units.of_form(_is_burrowed)).any():
            _add(found, "detected", burrowed & (units.read("cloak") != raw_pb2.CloakedDetected))
        _add(found, "morphing", units.of_form(_is_cocoon))
        return with_plain_ones(found)

    return conditions


def has_figures(units: Selection) -> Array:
    """Whether each was in view when its message was kept. A snapshot's is not kept."""
    return units.read("display_type") == raw_pb2.Visible


def needs_power(form: UnitType) -> bool:
    return "requiresPsi" in form.traits


def _plain(world: World, units: Selection) -> Callable[[Array], list[tuple[str, ...]]]:
    """The conditions that anyone who sees a unit can tell."""
    buff_names, recently, creep = world.catalog.buffs, world.loop - LOOPS_PER_SECOND, world.creep

    def with_plain_ones(found: Array) -> list[tuple[str, ...]]:
        found += units.of_form(_of_mode)
        flying, (xs, ys) = units.read("is_flying", bool) | units.of_form(_flies), units.cells
        _add(found, "flying", flying)
        _add(found, "onCreep", creep[ys, xs] & ~flying)
        _add(found, "underAttack", units.hurt_at > recently)
        _add(found, "hallucination", units.hallucination)
        texts, buffs = found.tolist(), [*map(attrgetter("buff_ids"), units.raws)]
        cloaks = [*map(_OF_CLOAK.get, map(attrgetter("cloak"), units.raws))]
        for row in compress(count(), cloaks):
            texts[row] += cloaks[row]
        for row in compress(count(), map(len, buffs)):
            names = {buff_names[buff] for buff in buffs[row][:] if buff in buff_names}
            texts[row] += " " + " ".join(sorted(names))
        return [*map(_words, texts)]

    return with_plain_ones


def _add(found: Array, condition: str, holds: Array) -> None:
    if len(rows := holds.nonzero()[0]):
        found[rows] += f" {condition}"


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _of_order(ability: Ability) -> str:
    return _OF_VERB.get(ability.atom, "")


def _heals(ability: Ability) -> bool:
    return ability.atom == "heal"


def _of_mode(form: UnitType) -> str:
    return f" {form.mode}" if form.mode else ""


def _is_burrowed(form: UnitType) -> bool:
    return form.mode == "burrowed"


def _is_cocoon(form: UnitType) -> bool:
    return "cocoon" in form.traits


def _flies(form: UnitType) -> bool:
    return "flies" in form.traits
