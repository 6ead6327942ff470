"""The python-sc2 bots that we are compared with: `python_sc2.py plain|tuned|late GAME`."""

import asyncio
import sys

import numpy as np
from loguru import logger
from sc2.bot_ai import BotAI
from sc2.data import Race
from sc2.ids.unit_typeid import UnitTypeId
from sc2.main import play_from_websocket
from sc2.player import Bot
from scipy.spatial import KDTree


class Plain(BotAI):
    """The rule of `chase/`."""

    def __init__(self) -> None:
        self.targets: dict[int, int] = {}

    async def on_step(self, iteration: int) -> None:
        for unit in self.units:
            enemy = self.enemy_units.closest_to(unit)
            self.targets[unit.tag] = enemy.tag
            unit.move(enemy.position)


class Tuned(Plain):
    def __init__(self) -> None:
        super().__init__()
        self.distance_calculation_method = 0  # no matrix of all pairs

    async def on_step(self, iteration: int) -> None:
        enemies = self.enemy_units
        index = KDTree([enemy.position_tuple for enemy in enemies])
        nearest = np.asarray(index.query([unit.position_tuple for unit in self.units])[1])
        for unit, place in zip(self.units, nearest.tolist(), strict=True):
            enemy = enemies[place]
            self.targets[unit.tag] = enemy.tag
            unit.move(enemy.position)


class Late(Tuned):
    """Each soldier attacks towards its nearest enemy, and each idle worker mines."""

    async def on_step(self, iteration: int) -> None:
        if fields := self.mineral_field:
            for worker in self.workers.idle:
                worker.gather(fields.first)
        soldiers = self.units.exclude_type(UnitTypeId.SCV)
        if soldiers and (enemies := self.all_enemy_units):
            index = KDTree([enemy.position_tuple for enemy in enemies])
            nearest = np.asarray(index.query([unit.position_tuple for unit in soldiers])[1])
            for unit, place in zip(soldiers, nearest.tolist(), strict=True):
                unit.attack(enemies[place].position)


if __name__ == "__main__":
    logger.remove()
    kind, address = sys.argv[1:]
    bot = Bot(Race.Terran, {"plain": Plain, "tuned": Tuned, "late": Late}[kind]())
    asyncio.run(play_from_websocket(address, bot, False, None))  # pyright: ignore[reportArgumentType]
