"""The units of an observation."""

import math

from s2clientprotocol import raw_pb2

from ..compiler.functions import compiled
from ..data.arrays import IDS, Kind, Verb
from ..state.unit import BLIP, HIDDEN, NEUTRAL, NEVER, SNAPSHOT, VISIBLE, Order, Unit
from ..state.vision import known_tag, tag
from ..state.world import Output, Sighting, World
from ..systems.transport import is_aboard, space_taken
from ..terrain.geometry import NOWHERE
from .view import OWN
from .wire import begin, end, fields_of, put_float, put_int, put_point

_RAW, _UNIT, _ORDER = map(fields_of, (raw_pb2.ObservationRaw, raw_pb2.Unit, raw_pb2.UnitOrder))
_PASSENGER, _RALLY = map(fields_of, (raw_pb2.PassengerUnit, raw_pb2.RallyTarget))
_PLACEHOLDER = raw_pb2.DisplayType.Placeholder
_UNKNOWN, _CLOAKED, _DETECTED, _NOT_CLOAKED, _ALLIED = map(
    raw_pb2.CloakState.Value,
    ("CloakedUnknown", "Cloaked", "CloakedDetected", "NotCloaked", "CloakedAllied"),
)
_CARRY, _CARRY_RICH = (
    IDS["buffs"][f"Carry{kind}MineralFieldMinerals"] for kind in ("", "HighYield")
)
_NEUTRAL_OWNER = 16
_ALTITUDE = 3.75  # of what flies
_SCREEN = 12 + 7j  # from the camera to a corner


@compiled
def put_unit(world: World, out: Output, player: int, row: Sighting) -> None:
    start, unit = begin(out, _RAW.units), world.units[row.slot]
    put_int(out, _UNIT.display_type, HIDDEN if row.display == BLIP else row.display)
    put_int(out, _UNIT.alliance, row.alliance)
    put_int(out, _UNIT.is_blip, row.display == BLIP)
    flies = unit.flies and row.display in (VISIBLE, HIDDEN)
    _put_place(world, out, row.position, flies)
    if row.display != BLIP:
        put_int(out, _UNIT.tag, known_tag(unit, player))
        _put_kind(world, out, player, row.kind, row.position)
    if row.display in (VISIBLE, HIDDEN):
        put_int(out, _UNIT.is_flying, flies)
        put_int(out, _UNIT.is_burrowed, world.rules.kinds[row.kind].is_burrowed)
    if row.display in (VISIBLE, SNAPSHOT):
        put_int(out, _UNIT.owner, _NEUTRAL_OWNER if unit.owner == NEUTRAL else unit.owner)
        put_float(out, _UNIT.build_progress, row.progress)
    if row.display == VISIBLE:
        _put_visible(world, out, player, unit, row)
    elif row.display == HIDDEN:  # a cloaked enemy shows no owner and no health
        put_int(out, _UNIT.cloak, _CLOAKED)
    elif row.display == SNAPSHOT:
        put_float(out, _UNIT.facing, 0)
        put_int(out, _UNIT.cloak, _UNKNOWN)
        put_int(out, _UNIT.is_powered, False)
    end(out, start)


@compiled
def put_placeholders(world: World, out: Output, unit: Unit) -> None:
    """The structures that a worker is to begin."""
    order = world.orders[unit.order]
    while order.ability:
        ability = world.rules.abilities[order.ability]
        if ability.verb == Verb.build and not order.product:
            start = begin(out, _RAW.units)
            site = world.units[order.target].position if order.point == NOWHERE else order.point
            put_int(out, _UNIT.display_type, _PLACEHOLDER)
            put_int(out, _UNIT.alliance, OWN)
            put_int(out, _UNIT.owner, unit.owner)
            put_int(out, _UNIT.is_blip, False)
            put_int(out, _UNIT.cloak, _UNKNOWN)
            put_float(out, _UNIT.facing, 0)
            _put_place(world, out, site, False)
            _put_kind(world, out, unit.owner, ability.product, site)
            end(out, start)
        order = world.orders[order.next]


@compiled
def _put_place(world: World, out: Output, point: complex, flies: bool) -> None:
    start = begin(out, _UNIT.pos)
    ground = (world.altitude[int(point.imag), int(point.real)] - 127.0) / 8
    for field, value in enumerate((point.real, point.imag, ground + _ALTITUDE * flies)):
        put_float(out, field + 1, value)
    end(out, start)


@compiled
def _put_kind(world: World, out: Output, player: int, kind: int, point: complex) -> None:
    offset = point - world.players[player].camera
    put_int(out, _UNIT.unit_type, world.rules.kinds[kind].type_id)
    put_float(out, _UNIT.radius, world.rules.kinds[kind].radius)
    is_on_screen = abs(offset.real) <= _SCREEN.real and abs(offset.imag) <= _SCREEN.imag
    put_int(out, _UNIT.is_on_screen, is_on_screen)


@compiled
def _put_visible(world: World, out: Output, player: int, unit: Unit, row: Sighting) -> None:
    kind, stats, cloak = world.rules.kinds[row.kind], unit.stats, _NOT_CLOAKED
    if stats.cloaked and not kind.is_burrowed:
        cloak = _ALLIED if row.alliance == OWN else _DETECTED
    put_int(out, _UNIT.cloak, cloak)
    put_float(out, _UNIT.facing, math.atan2(-unit.heading.imag, -unit.heading.real) + math.pi)
    put_float(out, _UNIT.health, row.health)
    put_float(out, _UNIT.health_max, row.health_max)
    put_float(out, _UNIT.shield, row.shield)
    put_float(out, _UNIT.shield_max, kind.shields)
    put_float(out, _UNIT.energy, row.energy)
    put_float(out, _UNIT.energy_max, kind.energy)
    put_int(out, _UNIT.armor_upgrade_level, stats.armor_level)
    put_int(out, _UNIT.shield_upgrade_level, stats.shield_level)
    put_int(out, _UNIT.is_selected, False)
    put_int(out, _UNIT.is_active, unit.order > 0)
    put_int(out, _UNIT.is_hallucination, stats.illusory and unit.known[player].detected)
    if kind.is_armed:
        put_int(out, _UNIT.attack_upgrade_level, stats.attack_level)
    if kind.detection:
        put_float(out, _UNIT.detect_range, kind.detection)
    if kind.radar:
        put_float(out, _UNIT.radar_range, kind.radar)
    if kind.is_structure or kind.is_protoss:
        put_int(out, _UNIT.is_powered, kind.needs_power and unit.powered)
    if kind.is_field:
        put_int(out, _UNIT.mineral_contents, row.contents)
    elif kind.is_geyser or kind.is_gas_building:
        put_int(out, _UNIT.vespene_contents, row.contents)
    _put_buffs(world, out, unit)
    if row.alliance == OWN:
        _put_private(world, out, unit, row)


@compiled
def _put_buffs(world: World, out: Output, unit: Unit) -> None:
    """The duration is that of the buff, or else the life, that ends first."""
    kind = world.rules.kinds[unit.kind]
    ends, longest = unit.expires_at, kind.lifetime
    for index in range(len(unit.buffs) if unit.buff_count else 0):
        buff = world.rules.buffs[index]
        if unit.buffs[index] and buff.id:
            put_int(out, _UNIT.buff_ids, buff.id)
            if unit.buffs[index] < ends:
                ends, longest = unit.buffs[index], buff.loops
    if unit.minerals:
        is_rich = world.rules.kinds[world.units[unit.source].kind].is_rich
        put_int(out, _UNIT.buff_ids, _CARRY_RICH if is_rich else _CARRY)
    elif unit.vespene:
        put_int(out, _UNIT.buff_ids, kind.gas_buff_id)
    if ends < NEVER and longest:
        put_int(out, _UNIT.buff_duration_remain, min(max(0, ends - world.loop), longest))
        put_int(out, _UNIT.buff_duration_max, longest)


@compiled
def _put_private(world: World, out: Output, unit: Unit, row: Sighting) -> None:
    """What only the owner is told."""
    put_int(out, _UNIT.assigned_harvesters, row.assigned)
    put_int(out, _UNIT.ideal_harvesters, row.ideal)
    if world.rules.kinds[row.kind].is_armed:
        put_float(out, _UNIT.weapon_cooldown, row.cooldown)
    if row.addon:
        put_int(out, _UNIT.add_on_tag, tag(row.addon))
    if row.engaged:
        put_int(out, _UNIT.engaged_target_tag, tag(row.engaged))
    order = world.orders[unit.order]
    while order.ability:
        _put_order(world, out, unit.owner, order)
        order = world.orders[order.next]
    for rally in unit.rallies:
        if rally.is_set:
            start = begin(out, _UNIT.rally_targets)
            put_point(out, _RALLY.point, rally.point)
            if rally.target:
                put_int(out, _RALLY.tag, known_tag(world.units[rally.target], unit.owner))
            end(out, start)
    if unit.stats.capacity:
        put_int(out, _UNIT.cargo_space_max, unit.stats.capacity)
        put_int(out, _UNIT.cargo_space_taken, space_taken(world, unit))
        for slot in world.actors[: world.actor_count]:
            if is_aboard(world, world.units[slot], unit):
                _put_passenger(world, out, world.units[slot])


@compiled
def _put_order(world: World, out: Output, player: int, order: Order) -> None:
    start, ability = begin(out, _UNIT.orders), world.rules.abilities[order.ability]
    put_int(out, _ORDER.ability_id, ability.id)
    if order.target:
        put_int(out, _ORDER.target_unit_tag, known_tag(world.units[order.target], player))
    elif order.point != NOWHERE:
        put_point(out, _ORDER.target_world_space_pos, order.point)
    if ability.is_queued or (ability.verb == Verb.morph and ability.product != Kind.Archon):
        put_float(out, _ORDER.progress, min(1, order.work / ability.loops))
    end(out, start)


@compiled
def _put_passenger(world: World, out: Output, unit: Unit) -> None:
    start, kind = begin(out, _UNIT.passengers), world.rules.kinds[unit.kind]
    put_int(out, _PASSENGER.tag, tag(unit.slot))
    put_int(out, _PASSENGER.unit_type, kind.type_id)
    put_float(out, _PASSENGER.health, unit.health)
    put_float(out, _PASSENGER.health_max, unit.stats.health)
    put_float(out, _PASSENGER.shield, unit.shield)
    put_float(out, _PASSENGER.shield_max, kind.shields)
    put_float(out, _PASSENGER.energy, unit.energy)
    put_float(out, _PASSENGER.energy_max, kind.energy)
    end(out, start)
