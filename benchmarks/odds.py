"""How often `library(odds)` names the winner of a fight on the arena.

Two random armies of about the same price attack-move at each other on level ground, with no
upgrades and no abilities. Run as `python benchmarks/odds.py [FIGHTS [SEED]]`.
"""

import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from s2clientprotocol import debug_pb2

from sc2eis.arena.data.arrays import KINDS, ability_id, type_id
from sc2eis.arena.game import Game
from sc2eis.arena.observation.view import ENEMY, OWN
from sc2eis.arena.opponents.controls import Controls
from sc2eis.arena.terrain import maps
from sc2eis.ontology.techtree import shipped_tech_tree

Army = dict[str, int]

ATTACK = ability_id("attack/0")
PLACES = {1: 56 + 68j, 2: 80 + 68j}
TYPES = (
    ["Marine", "Marauder", "Hellion", "Thor", "Banshee", "Battlecruiser"],
    ["Zealot", "Stalker", "Adept", "Immortal", "Colossus", "VoidRay"],
    ["Zergling", "Roach", "Hydralisk", "Ravager", "Mutalisk", "Ultralisk"],
)
UNITS = shipped_tech_tree().units
SETTINGS = 'race = "terran"\nmanagers = ["judge"]\nagents = { judge = "judge.pl" }\n'
JUDGE = """
:- use_module(library(odds)).
event :- once(retract(fight(Ours, Theirs))), odds(Ours, Theirs, Odds), print(Odds).
"""


def price(army: Army) -> int:
    return sum(n * (UNITS[name].minerals + UNITS[name].gas) for name, n in army.items())


def random_army(chance: random.Random, budget: float) -> Army:
    names = chance.sample(chance.choice(TYPES), chance.randint(2, 3))
    return {name: max(1, round(budget / len(names) / price({name: 1}))) for name in names}


def create(game: Game, army: Army, owner: int, point: complex) -> None:
    for name, quantity in army.items():
        place = {"x": point.real, "y": point.imag}
        wish: Any = {"unit_type": type_id(name), "owner": owner, "pos": place, "quantity": quantity}
        game.debug(1, [debug_pb2.DebugCommand(create_unit=wish)])


def left_after(armies: tuple[Army, Army], seed: int) -> tuple[float, float]:
    """The share of each army's price that is alive at the end."""
    game = Game(maps.flat(seed), ["Terran", "Terran"], fog=False, seed=seed)
    for player, army in enumerate(armies, 1):
        create(game, army, player, PLACES[player])
    sides, kinds = [Controls(game, p) for p in PLACES], [KINDS[n] for army in armies for n in army]
    alive = []
    for _ in range(30):
        game.advance_to(game.loop + 48)
        units = sides[0].view().units
        units = units[np.isin(units["kind"], kinds)]
        alive = [units[units["alliance"] == side] for side in (OWN, ENEMY)]
        if not all(map(len, alive)):
            break
        for side, own, foes in zip(sides, alive, alive[::-1], strict=True):
            side.command(ATTACK, own["slot"], point=foes["position"].mean())
    first, second = (
        price({name: int((own["kind"] == KINDS[name]).sum()) for name in army}) / price(army)
        for army, own in zip(armies, alive, strict=True)
    )
    return first, second


def library_odds(fights: list[tuple[Army, Army]]) -> list[float]:
    def term(army: Army) -> str:
        return f"[{','.join(f'{n}*{UNITS[name].atom}' for name, n in army.items())}]"

    facts = "".join(f"fight({term(ours)}, {term(theirs)}).\n" for ours, theirs in fights)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mas.toml").write_text(SETTINGS)
        Path(folder, "judge.pl").write_text(JUDGE + facts)
        command = [sys.executable, "-m", "sc2eis", "play", folder, "--against", "idle"]
        command += ["--minutes", str(len(fights) / 330 + 0.01)]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return [float(odds) for odds in re.findall(r"judge\] (\S+)", printed)]


def random_fights(number: int, seed: int) -> list[tuple[Army, Army]]:
    chance = random.Random(seed)
    budgets = [chance.uniform(1000, 4000) for _ in range(number)]
    return [
        (random_army(chance, b), random_army(chance, b * chance.uniform(0.7, 1.4))) for b in budgets
    ]


def main(number: int = 400, seed: int = 1) -> None:
    fights = random_fights(number, seed)
    won = np.array([np.subtract(*left_after(fight, seed)) > 0 for fight in fights])
    odds = np.array(library_odds(fights))
    by_price = np.array([price(ours) > price(theirs) for ours, theirs in fights])
    is_clear = abs(np.log(odds)) > np.log(1.2)
    print("| Winner named | Fights | Right |\n|---|---|---|")
    for name, right in {
        "The dearer army": by_price == won,
        "By the odds": (odds > 1) == won,
        "By odds beyond 1.2 either way": ((odds > 1) == won)[is_clear],
    }.items():
        print(f"| {name} | {len(right)} | {right.mean():.0%} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
