"""A python-sc2 bot under the ladder's arguments. It makes marines, and attacks with each dozen."""

import argparse
import asyncio

from loguru import logger
from sc2.bot_ai import BotAI
from sc2.data import Race
from sc2.ids.unit_typeid import UnitTypeId
from sc2.main import play_from_websocket
from sc2.player import Bot
from sc2.portconfig import Portconfig


class Marines(BotAI):
    async def on_step(self, iteration: int) -> None:
        if not (self.townhalls and self.workers):
            return
        await self.distribute_workers()
        site = self.townhalls.first.position.towards(self.game_info.map_center, 9)
        if self.supply_left < 4 and not self.already_pending(UnitTypeId.SUPPLYDEPOT):
            await self.build(UnitTypeId.SUPPLYDEPOT, site)
        elif self.minerals > 200 and self.structures(UnitTypeId.BARRACKS).amount < 4:
            await self.build(UnitTypeId.BARRACKS, site, placement_step=4)
        elif self.workers.amount < 20:
            self.train(UnitTypeId.SCV)
        self.train(UnitTypeId.MARINE)
        if (idle := self.units(UnitTypeId.MARINE).idle).amount >= 12:
            for marine in idle:
                marine.attack(self.enemy_start_locations[0])


if __name__ == "__main__":
    logger.remove()
    parser = argparse.ArgumentParser()
    for name in ("--GamePort", "--StartPort", "--LadderServer"):
        parser.add_argument(name)
    given = parser.parse_known_args()[0]
    start, url = int(given.StartPort), f"ws://{given.LadderServer}:{given.GamePort}/sc2api"
    ports = Portconfig(1, [start + 2, start + 3], [[start + 4, start + 5]])
    asyncio.run(play_from_websocket(url, Bot(Race.Terran, Marines()), False, ports))
