"""All that a computer player can know and do, which is what a client can."""

from collections.abc import Sequence

import numpy as np

from ...ontology.model import Ability
from ..data.arrays import ability_id
from ..game import Game
from ..observation import queries
from ..observation.view import View, view_of
from ..orders.arrival import Wish
from ..state.vision import tag_known_to


class Controls:
    def __init__(self, game: Game, player: int) -> None:
        self._game, self._world, self._player = game, game.world, player
        self.terrain, self.race = game.terrain, game.races[player]
        self.home = game.terrain.starts[player - 1]
        self.starts = queries.other_starts(game.terrain, player)

    def view(self) -> View:
        return view_of(self._world, self._player)

    def command(
        self,
        ability_id: int,
        slots: Sequence[int],
        target: int = 0,
        point: complex | None = None,
        queue: bool = False,
    ) -> int:
        """Gives the API's result."""
        world, player = self._world, self._player
        tags = [tag_known_to(world, player, int(slot)) for slot in slots]
        target_tag = tag_known_to(world, player, int(target)) if target else None
        return self._game.command(player, [Wish(ability_id, tags, target_tag, point, queue)])[0]

    def first_site(self, ability: Ability, points: np.ndarray) -> complex | None:
        return queries.first_site(self._world, self._player, ability_id(ability.link), points)

    def distance(self, start: complex, end: complex) -> float:
        return queries.walking_distance(self._world, self._player, -1, start, end)
