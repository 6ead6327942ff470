"""One player's observations."""

import numpy as np
from s2clientprotocol import sc2api_pb2, score_pb2

from ..ontology.model import LOOPS_PER_SECOND
from .queries import image
from .rules import IDS, IS_STRUCTURE, IS_WORKER, SUPPLY, VALUE
from .sightings import Sightings
from .state import State
from .units import slots

_INCOME_WINDOW = 336  # loops over which the collection rate is taken


class Observer:
    def __init__(self, state: State, player: int, options: sc2api_pb2.InterfaceOptions) -> None:
        self._state = state
        self._player = state.players[player]
        self._options = options
        self._sightings = Sightings(state, player)
        self._creep = image(np.zeros(state.map.height.shape, bool))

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
        raw.MergeFromString(
            self._sightings.serialized(placeholders=self._options.show_placeholders)
        )
        raw.player.camera.x, raw.player.camera.y = player.camera.real, player.camera.imag
        raw.player.upgrade_ids.extend(IDS["upgrades"][u]["upgrade_id"] for u in player.upgrades)
        visibility = vision.explored.view(np.uint8) + vision.visible.view(np.uint8)
        raw.map_state.visibility.CopyFrom(image(visibility))
        raw.map_state.creep.CopyFrom(self._creep)

    def _count(self, common: sc2api_pb2.PlayerCommon) -> None:
        units, player = self._state.units, self._player
        own = units.of(player.id)
        workers = own & IS_WORKER[units.kind]
        army = units.kind[own & ~workers & ~IS_STRUCTURE[units.kind]]
        used, cap = self._state.supply(player)
        common.player_id = player.id
        common.minerals, common.vespene = int(player.minerals), int(player.vespene)
        common.food_used, common.food_cap = int(used), int(cap)
        common.food_workers = int(SUPPLY[units.kind[workers]].sum())
        common.food_army, common.army_count = int(SUPPLY[army].sum()), len(army)
        common.idle_worker_count = sum(not units.orders[slot] for slot in slots(workers))
        common.warp_gate_count = 0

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
