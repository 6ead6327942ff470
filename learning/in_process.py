"""Battles on an arena in this process. It does what `through_api` asks of a game."""

from collections.abc import Sequence

from s2clientprotocol import sc2api_pb2

from ..arena.battles import in_world
from ..arena.battles.battle import ABILITY_LINKS, ATTACKING, Battle
from ..arena.data.arrays import generic_id, type_id
from ..arena.loop import advance
from ..arena.observation.queries import start_raw
from ..arena.orders.arrival import Wish, submit
from ..arena.orders.debug import Unsupported, wish_of
from ..arena.server.match import Match, Participant
from ..arena.terrain.map_loading import requested
from ..connector.game.game import creation_request
from ..connector.game.options import game_race, is_drawing
from ..match.scenario.model import Scenario
from ..match.scenario.placement import Group, groups
from ..ontology.techtree import shipped_type
from .battlefield import GAME_OPTIONS, OPENING_LOOPS, Battlefield


class InProcess(Battlefield):
    def __init__(self, scenario: Scenario, map_setting: str, battles: Sequence[Battle]) -> None:
        super().__init__(scenario, map_setting, battles)
        scenario.check_map()
        for battle in battles:
            battle.abilities[:] = [*map(generic_id, ABILITY_LINKS)]
        self._attack = generic_id(ABILITY_LINKS[ATTACKING])
        self._enemy_tags = self.battle.enemies.field("fighters")["tag"][: self._counts[1]]
        self._is_reusable = False

    def begin(self, seed: int) -> bool:
        if self._is_reusable:
            self._game.load(self._start)
            self._world.seed = self._world.random = seed
        else:
            self._open(seed)
        world, first_slot = self._world, self._world.unit_count
        if self.scenario.random_units or not self._is_reusable:
            wanted = groups(self.scenario, seed, self._home, self._ground)
            self._creations = [*map(self._creation, wanted)]
        self._is_reusable = is_drawing(self._map_setting)  # any other map goes by the seed
        submit(world, 1, 1, self._creations)
        advance(world, OPENING_LOOPS)
        for battle in self.battles:
            in_world.enlist(world, battle, first_slot)
        if (self.battle.allies.count, self.battle.enemies.count) != self._counts:
            return False
        if self.scenario.enemy_attacks and len(self.battles) == 1:
            attack = Wish(self._attack, sorted(self._enemy_tags.tolist()), point=self._home)
            submit(world, 2, OPENING_LOOPS + 1, [attack])
        return True

    def step(self) -> None:
        if len(self.battles) == 1:
            in_world.step(self._world, self.battle)
        else:
            in_world.give_orders(self._world, self.battles[1])
            in_world.step(self._world, self.battle)
            in_world.look_back(self._world, self.battles[1])

    def _open(self, seed: int) -> None:
        settings = self._settings(seed)
        setup = creation_request(settings, GAME_OPTIONS)
        join = sc2api_pb2.RequestJoinGame(race=game_race(settings.race, ""))
        self._game = game = Match(setup, requested(setup), [Participant(1, join)]).game
        self._world, self._start, self._home = game.world, game.save(), game.terrain.starts[0]
        self._ground = start_raw(game.world, game.terrain, 1)
        self._survey(self._ground)

    def _creation(self, group: Group) -> Wish:
        command = group.creation(type_id(shipped_type(group.type).name), 1 + (group.side != "own"))
        try:
            return wish_of(self._world, command) or Wish(0)
        except Unsupported as error:
            raise group.mistake(self.scenario, str(error)) from None
