"""One player's observations."""

import numpy as np
from s2clientprotocol import raw_pb2, sc2api_pb2, score_pb2

from ...ontology.model import LOOPS_PER_SECOND
from ..data.arrays import IDS, IS_WORKER, KINDS, POWER, RADAR, SUPPLY, VALUE, having
from ..state.creep_and_power import power_sources
from ..state.state import State
from ..state.units import slots
from ..state.vision import tag
from .queries import image
from .unit_messages import UnitMessages

_INCOME_WINDOW = 336  # loops over which the collection rate is taken


def _xy(point: complex) -> dict[str, float]:
    return {"x": point.real, "y": point.imag}


class Observer:
    """With a seed, units come in a new order each time, as the game's come in no fixed one."""

    def __init__(
        self,
        state: State,
        player: int,
        options: sc2api_pb2.InterfaceOptions,
        seed: int | None = None,
    ) -> None:
        self._state = state
        self._player = state.players[player]
        self._options = options
        self._unit_messages = UnitMessages(state, player)
        self._rng = None if seed is None else np.random.default_rng([seed, player])

    def observe(self, response: sc2api_pb2.ResponseObservation) -> None:
        """Fill in the response. Deaths, failures and chat are told once."""
        state, player = self._state, self._player
        response.MergeFrom(player.news)
        player.news = sc2api_pb2.ResponseObservation()
        observation = response.observation
        observation.game_loop = state.loop
        self._count(observation.player_common)
        if self._options.score:
            self._score(observation.score)

        raw, vision = observation.raw_data, state.visions[player.id]
        units = self._unit_messages.serialized(placeholders=self._options.show_placeholders)
        if self._rng:
            self._rng.shuffle(units)
        raw.MergeFromString(b"".join(units))
        raw.player.camera.x, raw.player.camera.y = player.camera.real, player.camera.imag
        raw.player.upgrade_ids.extend(
            sorted(IDS["upgrades"][name]["upgrade_id"] for name in player.upgrades)
        )
        visibility = vision.explored.view(np.uint8) + vision.visible.view(np.uint8)
        raw.map_state.visibility.CopyFrom(image(visibility))
        raw.map_state.creep.CopyFrom(image(state.creep.grid & vision.visible))
        self._add_areas(raw)

    def _add_areas(self, raw: raw_pb2.ObservationRaw) -> None:
        """Power, radar and the spells in sight."""
        state, units, player = self._state, self._state.units, self._player.id
        for slot in power_sources(units, player).tolist():
            radius = POWER[units.kind[slot]]
            raw.player.power_sources.add(pos=_xy(units.at(slot)), radius=radius, tag=tag(slot))
        for slot in slots(units.finished(player) & (RADAR[units.kind] > 0)):
            raw.radar.add(pos=_xy(units.at(slot)), radius=RADAR[units.kind[slot]])
        for effect in state.effects:
            if effect.owner == player or state.visions[player].sees_point(effect.centre):
                raw.effects.add(
                    effect_id=IDS["effects"][effect.name],
                    pos=[_xy(effect.centre)],
                    alliance="Self" if effect.owner == player else "Enemy",
                    owner=effect.owner,
                    radius=effect.radius,
                )

    def _count(self, common: sc2api_pb2.PlayerCommon) -> None:
        units, player = self._state.units, self._player
        own = units.of(player.id) & ~units.absorbed & ~units.illusory
        workers = own & IS_WORKER[units.kind]
        army = units.kind[own & ~workers & ~having("building", "auxiliary", "egg")[units.kind]]
        army = army[SUPPLY[army] > 0]
        used, cap = self._state.supply(player)
        common.player_id = player.id
        common.minerals, common.vespene = int(player.minerals), int(player.vespene)
        common.food_used, common.food_cap = int(used), int(cap)
        common.food_workers = int(SUPPLY[units.kind[workers]].sum())
        common.food_army, common.army_count = int(SUPPLY[army].sum()), len(army)
        common.idle_worker_count = sum(not units.orders[slot] for slot in slots(workers))
        common.warp_gate_count = int((own & (units.kind == KINDS["WarpGate"])).sum())

    def _score(self, score: score_pb2.Score) -> None:
        state, units, player = self._state, self._state.units, self._player
        worth = VALUE[units.kind[units.of(player.id)]].sum()
        score.score_type = score_pb2.Score.ScoreType.Melee
        score.score = int(player.minerals + player.vespene + worth)
        details, recent = score.score_details, player.deliveries
        for heading, value in player.score.items():
            setattr(details, heading, value)
        details.spent_minerals, details.spent_vespene = player.spent_minerals, player.spent_vespene
        while recent and recent[0][0] <= state.loop - _INCOME_WINDOW:
            recent.popleft()
        per_minute = 60 * LOOPS_PER_SECOND / _INCOME_WINDOW
        details.collection_rate_minerals = per_minute * sum(load for _, load, _ in recent)
        details.collection_rate_vespene = per_minute * sum(load for _, _, load in recent)
