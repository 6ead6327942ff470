"""Plays the arena's computer players against each other.

`python benchmarks/arena_opponents.py levels` plays each level against the one below, for each race.
`python benchmarks/arena_opponents.py mirror` counts the wins of each start in mirror games.
"""
# pyright: reportMissingImports=false

import sys
from collections import Counter
from typing import Any

from s2clientprotocol import sc2api_pb2 as api

from sc2eis.arena.server.match import Match
from sc2eis.arena.terrain import maps

RACES = ("Terran", "Protoss", "Zerg")
LIMIT = 25 * 1344  # loops, after which a game is undecided


def play(seed: int, race: str, *difficulties: str) -> tuple[int, Match]:
    """The winning player, or 0, and the match."""
    players: list[Any] = [
        {"type": "Computer", "race": race, "difficulty": level} for level in difficulties
    ]
    setup = api.RequestCreateGame(player_setup=players, random_seed=seed)
    match = Match(setup, maps.generate(seed), [])
    match.advance_to(LIMIT)
    winners = (id_ for id_, result in match.game.results.items() if result == api.Result.Victory)
    return next(winners, 0), match


def levels() -> None:
    for race in RACES:
        for better, worse in ("Hard", "Medium"), ("Medium", "Easy"):
            wins = 0
            for seed in range(10):
                order = (worse, better) if seed % 2 else (better, worse)
                wins += play(seed, race, *order)[0] == 1 + seed % 2
            print(f"{race}: {better} beats {worse} in {wins} of 10", flush=True)


def mirror() -> None:
    starts, players = Counter[str](), Counter[int]()
    for seed in range(40):
        winner, match = play(seed, RACES[seed % 3], "Medium", "Medium")
        west = match.game.state.map.starts[winner - 1].real < maps.SIZE / 2
        starts["undecided" if not winner else "west" if west else "east"] += 1
        players[winner] += 1
    print(f"by start: {dict(starts)}; by player: {dict(players)}")


if __name__ == "__main__":
    {"levels": levels, "mirror": mirror}[sys.argv[1]]()
