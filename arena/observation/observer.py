"""One player's observations."""

from s2clientprotocol import raw_pb2, sc2api_pb2

from ..compiler.functions import compiled, exported
from ..data.arrays import IDS
from ..state.vision import sees_point, tag
from ..state.world import Output, World, next_random
from .images import put_images
from .score import put_counts, put_score
from .unit_messages import put_placeholders, put_unit
from .view import ENEMY, OWN, list_sightings
from .wire import begin, end, fields_of, put_float, put_int, put_point

_RESPONSE, _OBSERVATION = map(fields_of, (sc2api_pb2.ResponseObservation, sc2api_pb2.Observation))
_RAW, _PLAYER = map(fields_of, (raw_pb2.ObservationRaw, raw_pb2.PlayerRaw))
_POWER, _RADAR, _EFFECT = map(fields_of, (raw_pb2.PowerSource, raw_pb2.RadarRing, raw_pb2.Effect))
_EVENT, _ERROR = map(fields_of, (raw_pb2.Event, sc2api_pb2.ActionError))
_ZONE = IDS["effects"]["LiberatorTargetMorphPersistent"]


@exported
def write_observation(world: World, player: int, has_score: bool, has_placeholders: bool) -> None:
    """A `ResponseObservation`, as the output. Deaths, failures and alerts are told once."""
    out = world.scratch.output
    out.size = 0
    observation = begin(out, _RESPONSE.observation)
    put_int(out, _OBSERVATION.game_loop, world.loop)
    put_counts(world, out, player)
    if has_score:
        put_score(world, out, player)
    raw = begin(out, _OBSERVATION.raw_data)
    _put_units(world, out, player, has_placeholders)
    _put_player(world, out, player)
    _put_areas(world, out, player)
    put_images(world, out, player)
    _put_deaths(world, out, player)
    end(out, raw)
    for news in world.news[: world.news_count]:
        if news.player == player and news.alert:
            put_int(out, _OBSERVATION.alerts, news.alert)
    end(out, observation)
    _put_failures(world, out, player)


@compiled
def _put_units(world: World, out: Output, player: int, has_placeholders: bool) -> None:
    """In a new order each time, as the game's come in no fixed one."""
    count, order = list_sightings(world, player, True), world.scratch.near
    world.players[player].observations += 1
    random = next_random(next_random(world.seed) + 2 * world.players[player].observations + player)
    for index in range(count):
        random = next_random(random)
        other = (random >> 33 & (1 << 31) - 1) % (index + 1)
        order[index] = order[other]
        order[other] = index
    for index in order[:count]:
        row = world.scratch.sightings[index]
        put_unit(world, out, player, row)
        if has_placeholders and row.orders:
            put_placeholders(world, out, world.units[row.slot])


@compiled
def _put_player(world: World, out: Output, player: int) -> None:
    start = begin(out, _RAW.player)
    put_point(out, _PLAYER.camera, world.players[player].camera)
    for index, upgrade in enumerate(world.rules.upgrades):
        if world.players[player].upgrades[index]:
            put_int(out, _PLAYER.upgrade_ids, upgrade.id)
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        radius = world.rules.kinds[unit.kind].power
        if radius and unit.alive and unit.owner == player and not unit.work_left:
            source = begin(out, _PLAYER.power_sources)
            put_point(out, _POWER.pos, unit.position)
            put_float(out, _POWER.radius, radius)
            put_int(out, _POWER.tag, tag(slot))
            end(out, source)
    end(out, start)


@compiled
def _put_areas(world: World, out: Output, player: int) -> None:
    """Radar, and the zones and spells in sight."""
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        kind = world.rules.kinds[unit.kind]
        if kind.radar and unit.alive and unit.owner == player and not unit.work_left:
            start = begin(out, _RAW.radar)
            put_point(out, _RADAR.pos, unit.position)
            put_float(out, _RADAR.radius, kind.radar)
            end(out, start)
        if unit.alive and (radius := world.rules.weapons[kind.ground_weapon].zone):
            _put_effect(world, player, _ZONE, unit.owner, unit.zone, radius)
    for cast in world.casts[: world.cast_count]:
        spell = world.rules.spells[world.rules.abilities[cast.ability].spell]
        if spell.effect and cast.due:
            _put_effect(world, player, spell.effect, cast.owner, cast.centre, spell.radius)


@compiled
def _put_effect(
    world: World, player: int, effect: int, owner: int, centre: complex, radius: float
) -> None:
    if owner == player or sees_point(world, player, centre):
        out = world.scratch.output
        start = begin(out, _RAW.effects)
        put_int(out, _EFFECT.effect_id, effect)
        put_point(out, _EFFECT.pos, centre)
        put_int(out, _EFFECT.alliance, OWN if owner == player else ENEMY)
        put_int(out, _EFFECT.owner, owner)
        put_float(out, _EFFECT.radius, radius)
        end(out, start)


@compiled
def _put_deaths(world: World, out: Output, player: int) -> None:
    for news in world.news[: world.news_count]:
        if news.player == player and not (news.alert or news.result):
            event = begin(out, _RAW.event)  # repeats of a message merge
            put_int(out, _EVENT.dead_units, tag(news.slot))
            end(out, event)


@compiled
def _put_failures(world: World, out: Output, player: int) -> None:
    """And forget all of this player's news."""
    kept = 0
    for news in world.news[: world.news_count]:
        if news.player != player:
            world.news[kept] = news
            kept += 1
        elif news.result:
            start = begin(out, _RESPONSE.action_errors)
            put_int(out, _ERROR.unit_tag, tag(news.slot))
            put_int(out, _ERROR.ability_id, news.ability_id)
            put_int(out, _ERROR.result, news.result)
            end(out, start)
    world.news_count = kept
