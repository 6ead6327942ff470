"""What the two ways of playing a battle share: in this process, and through the SC2 API."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from s2clientprotocol import raw_pb2

from ..arena.battles.battle import Battle
from ..connector.game.options import GameOptions
from ..match.scenario.model import Scenario
from ..proto.environment_pb2 import Settings
from ..world.terrain.grid_operations import decode

GAME_OPTIONS = GameOptions(against="idle", fog=False)
OPENING_LOOPS = 2  # for the armies to appear


class Battlefield(ABC):
    """Fills a battle's table, and carries out its intents. A second battle is the enemy's view."""

    def __init__(self, scenario: Scenario, map_setting: str, battles: Sequence[Battle]) -> None:
        self.scenario, self.battles, self.battle = scenario, battles, battles[0]
        self._map_setting = map_setting
        self._counts = scenario.count_of("own"), scenario.count_of("enemy")

    @abstractmethod
    def begin(self, seed: int) -> bool:
        """A new game. False unless both armies are whole: some may die as they are made."""

    @abstractmethod
    def step(self) -> None: ...

    def save_replay(self, path: Path) -> bool:
        """The game's own, if it makes one."""
        return False

    def close(self) -> None:  # noqa: B027
        pass

    def _settings(self, seed: int) -> Settings:
        race, enemy_race = self.scenario.race or "terran", self.scenario.enemy_race
        return Settings(race=race, enemy_race=enemy_race, map=self._map_setting, seed=seed)

    def _survey(self, ground: raw_pb2.StartRaw) -> None:
        low, high = (complex(p.x, p.y) for p in (ground.playable_area.p0, ground.playable_area.p1))
        width, height = ground.map_size.x, ground.map_size.y
        for battle in self.battles:
            battle.size, battle.extent = complex(width, height), high - low
            battle.blocked[:height, :width] = decode(ground.pathing_grid) == 0
