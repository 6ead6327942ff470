"""Fog of war: what each player sees and remembers, and the tags by which it knows units."""

from ..compiler.functions import compiled, exported
from ..data.rulebook import REACTIONS
from ..terrain.geometry import length
from .sight import GROUND, SKY, darken, is_lit, light
from .unit import BLIP, HIDDEN, SNAPSHOT, UNKNOWN, VISIBLE, Unit
from .world import Cast, World

# As in the game, a tag has an index above bit 18 and a count of the index's uses below it.
_LIVE, _REMEMBERED = (1 << 32) + 1, (1 << 33) + 2
_SHIFT, _INDEXES = 18, 1 << 14
# A unit is seen if its centre is, or one of these points, which are in units of its radius.
_OUTLINE = (0j, 0.9 + 0j, -0.9 + 0j, 0.9j, -0.9j)


@compiled
def tag(slot: int) -> int:
    return _LIVE + (slot % _INDEXES << _SHIFT) + slot // _INDEXES


@compiled
def known_tag(unit: Unit, player: int) -> int:
    is_remembered = unit.known[player].display == SNAPSHOT
    return tag(unit.slot) + (_REMEMBERED - _LIVE) * is_remembered


@exported
def tag_known_to(world: World, player: int, slot: int) -> int:
    return known_tag(world.units[slot], player)


@compiled
def slot_of(world: World, wanted: int) -> int:
    """The only slot that a tag could be for."""
    rest = wanted - (_REMEMBERED if wanted >= _REMEMBERED else _LIVE)
    slot = (rest >> _SHIFT) + (rest & (1 << _SHIFT) - 1) * _INDEXES
    return slot if 0 < slot < world.unit_count else 0


@compiled
def find(world: World, player: int, wanted: int) -> int:
    """The slot of the unit that a player knows by this tag, or 0."""
    unit = world.units[slot_of(world, wanted)]
    return unit.slot if knows(unit, player) and known_tag(unit, player) == wanted else 0


@compiled
def sees(unit: Unit, player: int) -> bool:
    return unit.alive and unit.known[player].display == VISIBLE


@compiled
def knows(unit: Unit, player: int) -> bool:
    return sees(unit, player) or unit.known[player].display == SNAPSHOT


@compiled
def known_place(unit: Unit, player: int) -> complex:
    known = unit.known[player]
    return known.position if known.display == SNAPSHOT else unit.position


@compiled
def sees_point(world: World, player: int, point: complex) -> bool:
    return is_lit(world, player, point, GROUND)


@compiled
def renew_sight(world: World) -> None:
    world.sight_is_stale = False
    kept = sensors = 0
    darken(world)
    for cast in world.casts[: world.cast_count]:
        if radius := _sight_of(world, cast):
            light(world, cast.owner, cast.centre, radius, True)
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        row = world.rules.kinds[unit.kind]
        if unit.alive and not unit.hidden:
            radius = REACTIONS.unfinished_sight if unit.work_left else row.sight
            light(world, unit.owner, unit.position, radius, unit.flies or row.is_tall)
            if (row.detection or row.radar) and unit.powered and not unit.work_left:
                world.scratch.near[sensors] = slot
                sensors += 1
        world.actors[kept] = slot
        kept += unit.alive
    world.actor_count, kept = kept, 0
    for slot in world.listed[: world.listed_count]:
        unit = world.units[slot]
        _notice(world, unit, 1, sensors)
        _notice(world, unit, 2, sensors)
        world.listed[kept] = slot
        kept += unit.alive or unit.known[1].kind > 0 or unit.known[2].kind > 0
    world.listed_count = kept


@compiled
def _is_in_view(world: World, player: int, centre: complex, radius: float, plane: int) -> bool:
    for offset in _OUTLINE:
        if is_lit(world, player, centre + offset * radius, plane):
            return True
    return False


@compiled
def _notice(world: World, unit: Unit, player: int, sensors: int) -> None:
    known, row, stats = unit.known[player], world.rules.kinds[unit.kind], unit.stats
    display = UNKNOWN
    known.detected = unit.owner == player
    if unit.alive and unit.owner == player:
        display = VISIBLE
    elif unit.alive and not unit.hidden:
        plane = SKY if unit.flies else GROUND
        is_exposed = stats.revealed or unit.exposed_until > world.loop
        if is_exposed or _is_in_view(world, player, unit.position, unit.radius, plane):
            display = VISIBLE
            if stats.cloaked or stats.illusory:
                known.detected = stats.revealed or _is_detected(world, unit, player, sensors)
            if stats.cloaked and not known.detected:
                display = UNKNOWN if row.is_burrowed or row.is_landed else HIDDEN
        elif sensors and not (row.is_landed or stats.cloaked):
            display = BLIP if _is_sensed(world, unit, player, sensors, True) else UNKNOWN
    if display == VISIBLE:
        remember(world, unit, player, unit.kind if row.is_landed else 0)
    elif known.kind:  # a structure is remembered until its place is seen again
        if _is_in_view(world, player, known.position, unit.radius, GROUND) or known.detected:
            remember(world, unit, player, 0)
        else:
            display = SNAPSHOT
    known.display = display


@compiled
def remember(world: World, unit: Unit, player: int, kind: int) -> None:
    known = unit.known[player]
    if known.kind != kind or (kind and known.position != unit.position):
        world.scratch.grounds[player].is_current = False
    known.kind, known.position = kind, unit.position
    known.progress = 1 - unit.work_left / unit.work_total


@compiled
def _sight_of(world: World, cast: Cast) -> float:
    return world.rules.spells[world.rules.abilities[cast.ability].spell].sight * (cast.due > 0)


@compiled
def _is_detected(world: World, unit: Unit, player: int, sensors: int) -> bool:
    for cast in world.casts[: world.cast_count]:
        if cast.owner == player and length(unit.position - cast.centre) < _sight_of(world, cast):
            return True
    return _is_sensed(world, unit, player, sensors, False)


@compiled
def _is_sensed(world: World, unit: Unit, player: int, sensors: int, by_radar: bool) -> bool:
    for slot in world.scratch.near[:sensors]:
        sensor = world.units[slot]
        row = world.rules.kinds[sensor.kind]
        radius = row.radar if by_radar else row.detection
        if radius and sensor.owner == player and length(unit.position - sensor.position) <= radius:
            return True
    return False
