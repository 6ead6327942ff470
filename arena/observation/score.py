"""An observation's counts and score."""

from s2clientprotocol import sc2api_pb2, score_pb2

from ...ontology.model import LOOPS_PER_NORMAL_SECOND, LOOPS_PER_SECOND
from ..compiler.functions import compiled
from ..data.arrays import Kind
from ..data.rows import ARMY, ECONOMY_CATEGORY, UPGRADE_CATEGORY
from ..state.player import INCOME_PERIOD, INCOME_PERIODS, Score
from ..state.world import Output, World
from .wire import begin, end, fields_of, put_float, put_int

_OBSERVATION, _COMMON = map(fields_of, (sc2api_pb2.Observation, sc2api_pb2.PlayerCommon))
_SCORE, _DETAILS = map(fields_of, (score_pb2.Score, score_pb2.ScoreDetails))
_FIRST_CATEGORY = fields_of(score_pb2.CategoryScoreDetails).army
_MELEE = score_pb2.Score.ScoreType.Melee
# The fields for minerals and for gas.
_BY_CATEGORY = tuple(
    (getattr(_DETAILS, f"{name}_minerals"), getattr(_DETAILS, f"{name}_vespene"))
    for name in ("total_used", "killed", "lost", "friendly_fire", "used")
)


@compiled
def put_counts(world: World, out: Output, number: int) -> None:
    player, start = world.players[number], begin(out, _OBSERVATION.player_common)
    army, fighters, idle, gates = 0.0, 0, 0, 0
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        if unit.alive and unit.maker == number and not (unit.absorbed or unit.stats.illusory):
            kind = world.rules.kinds[unit.kind]
            if kind.supply and not kind.is_worker:
                army, fighters = army + kind.supply, fighters + 1
            idle += kind.is_worker and not unit.order
            gates += unit.kind == Kind.WarpGate
    put_int(out, _COMMON.player_id, number)
    put_int(out, _COMMON.minerals, int(player.minerals))
    put_int(out, _COMMON.vespene, int(player.vespene))
    put_int(out, _COMMON.food_used, int(player.supply_used))
    put_int(out, _COMMON.food_cap, int(player.supply_cap))
    put_int(out, _COMMON.food_workers, player.workers)
    put_int(out, _COMMON.food_army, int(army))
    put_int(out, _COMMON.army_count, fighters)
    put_int(out, _COMMON.idle_worker_count, idle)
    put_int(out, _COMMON.warp_gate_count, gates)
    end(out, start)


@compiled
def put_score(world: World, out: Output, number: int) -> None:
    player, start = world.players[number], begin(out, _OBSERVATION.score)
    score, worth = player.score, player.minerals + player.vespene
    score.used[:], score.food[:] = 0, 0
    for resource in 0, 1:
        score.used[resource, UPGRADE_CATEGORY] = score.made[resource, UPGRADE_CATEGORY]
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        if unit.alive and unit.maker == number and not (unit.absorbed or unit.stats.illusory):
            kind = world.rules.kinds[unit.kind]
            score.used[0, kind.category] += kind.minerals
            score.used[1, kind.category] += kind.gas
            score.food[ECONOMY_CATEGORY if kind.is_worker else ARMY] += kind.supply
            worth += kind.minerals + kind.gas
    put_int(out, _SCORE.score_type, _MELEE)
    put_int(out, _SCORE.score, int(worth))
    details = begin(out, _SCORE.score_details)
    _put_totals(out, score, world.loop)
    _put_categories(out, score)
    end(out, details)
    end(out, start)


@compiled
def _put_totals(out: Output, score: Score, loop: int) -> None:
    minerals = vespene = 0
    for period in range(INCOME_PERIODS):
        if period != loop // INCOME_PERIOD % INCOME_PERIODS:  # which is not over
            minerals += score.income[period, 0]
            vespene += score.income[period, 1]
    per_minute = 60 * LOOPS_PER_SECOND / (INCOME_PERIOD * (INCOME_PERIODS - 1))
    put_float(out, _DETAILS.collection_rate_minerals, minerals * per_minute)
    put_float(out, _DETAILS.collection_rate_vespene, vespene * per_minute)
    put_float(out, _DETAILS.collected_minerals, score.collected[0])
    put_float(out, _DETAILS.collected_vespene, score.collected[1])
    put_float(out, _DETAILS.spent_minerals, score.spent[0])
    put_float(out, _DETAILS.spent_vespene, score.spent[1])
    put_float(out, _DETAILS.total_value_units, score.made_value[0])
    put_float(out, _DETAILS.total_value_structures, score.made_value[1])
    put_float(out, _DETAILS.killed_value_units, score.killed_value[0])
    put_float(out, _DETAILS.killed_value_structures, score.killed_value[1])
    put_float(out, _DETAILS.idle_worker_time, score.idle_workers / LOOPS_PER_NORMAL_SECOND)
    put_float(out, _DETAILS.idle_production_time, score.idle_production / LOOPS_PER_NORMAL_SECOND)


@compiled
def _put_categories(out: Output, score: Score) -> None:
    tables = score.made, score.killed, score.lost, score.friendly_fire, score.used
    for index, table in enumerate(tables):
        for resource in 0, 1:
            start = begin(out, _BY_CATEGORY[index][resource])
            for category, value in enumerate(table[resource, :]):
                put_float(out, _FIRST_CATEGORY + category, value)
            end(out, start)
    start = begin(out, _DETAILS.food_used)
    for category, value in enumerate(score.food):
        put_float(out, _FIRST_CATEGORY + category, value)
    end(out, start)
    for field, vitals in (
        (_DETAILS.total_damage_dealt, score.dealt),
        (_DETAILS.total_damage_taken, score.taken),
        (_DETAILS.total_healed, score.healed),
    ):
        start = begin(out, field)
        for pool, value in enumerate(vitals):
            put_float(out, pool + 1, value)
        end(out, start)
