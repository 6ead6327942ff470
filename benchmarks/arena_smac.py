"""Plays SMAC's heuristic on the arena, beside its published win rates on the real game.

The heuristic attacks the closest enemy until that is dead, and acts every 8 loops. The armies start
14 cells apart on level ground with no fog, and the enemy attack-moves to the allies' start.

Run as `python benchmarks/arena_smac.py [EPISODES]`.
"""

import sys
from typing import Any

import numpy as np
from s2clientprotocol import debug_pb2

from sc2eis.arena.data.arrays import KINDS, ability_id, type_id
from sc2eis.arena.game import Game
from sc2eis.arena.observation.view import ENEMY, OWN
from sc2eis.arena.opponents.controls import Controls
from sc2eis.arena.terrain import maps

Army = dict[str, int]

STEP = 8
ATTACK = ability_id("attack/0")
ALLIES, ENEMIES = 61 + 68j, 75 + 68j
# The allies, the enemies, the limit in steps, and the percentage won (Rashid et al., JMLR 2020).
SCENARIOS: dict[str, tuple[Army, Army, int, int]] = {
    "2s3z": ({"Stalker": 2, "Zealot": 3}, {"Stalker": 2, "Zealot": 3}, 120, 90),
    "3s5z": ({"Stalker": 3, "Zealot": 5}, {"Stalker": 3, "Zealot": 5}, 150, 42),
    "10m_vs_11m": ({"Marine": 10}, {"Marine": 11}, 150, 12),
    "5m_vs_6m": ({"Marine": 5}, {"Marine": 6}, 70, 0),
    "27m_vs_30m": ({"Marine": 27}, {"Marine": 30}, 180, 0),
    "3s_vs_5z": ({"Stalker": 3}, {"Zealot": 5}, 250, 0),
    "3s5z_vs_3s6z": ({"Stalker": 3, "Zealot": 5}, {"Stalker": 3, "Zealot": 6}, 170, 0),
    "2s_vs_1sc": ({"Stalker": 2}, {"SpineCrawler": 1}, 300, 0),
    "6h_vs_8z": ({"Hydralisk": 6}, {"Zealot": 8}, 150, 0),
}


def create(game: Game, army: Army, owner: int, point: complex) -> None:
    for name, quantity in army.items():
        place = {"x": point.real, "y": point.imag}
        wish: Any = {"unit_type": type_id(name), "owner": owner, "pos": place, "quantity": quantity}
        game.debug(1, [debug_pb2.DebugCommand(create_unit=wish)])


def is_won(allies: Army, enemies: Army, limit: int, seed: int) -> bool:
    game = Game(maps.flat(seed), ["Terran", "Terran"], fog=False, seed=seed)
    ours, theirs = Controls(game, 1), Controls(game, 2)
    if "SpineCrawler" in enemies:  # which starves off creep
        create(game, {"CreepTumorBurrowed": 1}, 2, ENEMIES + 3)
        game.advance_to(320)
    create(game, allies, 1, ALLIES)
    create(game, enemies, 2, ENEMIES)
    game.advance_to(game.loop + STEP)
    kinds, targets = [KINDS[name] for name in allies | enemies], {}
    for step in range(limit):
        units = ours.view().units
        units = units[np.isin(units["kind"], kinds)]
        own, foes = (units[units["alliance"] == side] for side in (OWN, ENEMY))
        if not (len(own) and len(foes)):
            return bool(len(own))
        if not step:
            theirs.command(ATTACK, foes["slot"], point=ALLIES)
        for slot, place in zip(own["slot"], own["position"], strict=True):
            if targets.get(slot) not in foes["slot"]:
                targets[slot] = foes["slot"][abs(foes["position"] - place).argmin()]
            ours.command(ATTACK, [slot], targets[slot])
        game.advance_to(game.loop + STEP)
    return False


def main(episodes: int) -> None:
    print("| Scenario | Arena | Real game |\n|---|---|---|")
    for name, (allies, enemies, limit, published) in SCENARIOS.items():
        wins = sum(is_won(allies, enemies, limit, seed) for seed in range(episodes))
        print(f"| `{name}` | {100 * wins / episodes:.0f} | {published} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
