"""The conditions that a unit is in."""

from s2clientprotocol import raw_pb2

from ..ontology.model import LOOPS_PER_SECOND
from ..world.units import NOBODY, Presence, Unit
from ..world.world import World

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
    raw_pb2.Cloaked: ("cloaked",),
    raw_pb2.CloakedAllied: ("cloaked",),
    raw_pb2.CloakedDetected: ("cloaked", "detected"),
}


class Conditions:
    """Holds what is looked up once a frame."""

    def __init__(self, world: World) -> None:
        self._buffs = world.catalog.buffs
        self._recently = world.loop - LOOPS_PER_SECOND
        self._creep = world.creep if world.creep.any() else None
        self._patients = {
            unit.orders[0].target
            for unit in world.own.values()
            if unit.orders and unit.orders[0].ability.atom == "heal"
        }

    def of_own(self, unit: Unit) -> tuple[str, ...]:
        found = []
        if unit.orders:
            order = unit.orders[0]
            if condition := _OF_VERB.get(order.ability.atom):
                follows = condition == "moving" and order.target != NOBODY
                found.append("following" if follows else condition)
            if unit.order_to("build"):
                found.append("constructing")
        elif unit.presence is Presence.PRESENT and not unit.shell:
            found.append("idle")
        if unit.presence in (Presence.CARRIED, Presence.IN_GAS):
            found.append("loaded")
        if unit.raw.weapon_cooldown > 0:
            found.append("coolingDown")
        if unit.id in self._patients:
            found.append("beingHealed")
        if unit.addon_kind:
            found.append(unit.addon_kind)
        if unit.unpowered:
            found.append("unpowered")
        return self._with_plain_ones(unit, found)

    def of_enemy(self, unit: Unit) -> tuple[str, ...]:
        found = []
        if unit.raw.display_type == raw_pb2.Visible:
            if not unit.finished:
                found.append("beingConstructed")
            if unit.type.mode == "burrowed" and unit.raw.cloak != raw_pb2.CloakedDetected:
                found.append("detected")
        if "cocoon" in unit.type.traits:
            found.append("morphing")
        return self._with_plain_ones(unit, found)

    def _with_plain_ones(self, unit: Unit, found: list[str]) -> tuple[str, ...]:
        """Adds the conditions that anyone who sees the unit can tell."""
        raw = unit.raw
        if unit.type.mode:
            found.append(unit.type.mode)
        if raw.is_flying or "flies" in unit.type.traits:
            found.append("flying")
        elif self._creep is not None and self._creep[int(unit.y), int(unit.x)]:
            found.append("onCreep")
        if unit.hurt_at > self._recently:
            found.append("underAttack")
        if unit.hallucination:
            found.append("hallucination")
        if (cloak := raw.cloak) in _OF_CLOAK:
            found += _OF_CLOAK[cloak]
        buffs = raw.buff_ids
        if len(buffs):  # starting a loop over none costs more
            found += sorted({self._buffs[buff] for buff in buffs if buff in self._buffs})
        return tuple(found)
