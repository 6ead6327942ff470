"""Plays the arena's computer players against each other, and against plain rushes.

`python benchmarks/arena_opponents.py levels` plays each level against the one below, for each race.
`python benchmarks/arena_opponents.py rushes` plays `hard` against each rush of players/rushes.toml.
`python benchmarks/arena_opponents.py mirror` counts the wins of each start in mirror games.
"""
# pyright: reportMissingImports=false

import sys
from collections import Counter
from itertools import product
from typing import Any

import numpy as np
from players.rushes import RUSHES, Rush
from s2clientprotocol import sc2api_pb2 as api

from sc2eis.arena.opponents.controls import Controls
from sc2eis.arena.opponents.plans import BUILDS
from sc2eis.arena.server.match import Match
from sc2eis.arena.terrain import maps

RACES = ("Terran", "Protoss", "Zerg")
LIMIT = 25 * 1344  # loops, after which a game is undecided
FIRST_SEED = 2000  # the plans were tuned on lower ones


def computer(level: str, race: str, build: str = "") -> dict[str, str | None]:
    return {
        "type": "Computer",
        "difficulty": level,
        "race": race,
        "ai_build": build.title() or None,
    }


def create(seed: int, *players: Any) -> Match:
    setup = api.RequestCreateGame(player_setup=players, random_seed=seed)
    return Match(setup, maps.generate(seed), [])


def winner(match: Match) -> int:
    """The winning player, or 0."""
    match.advance_to(LIMIT)
    winners = (id_ for id_, result in match.game.results.items() if result == api.Result.Victory)
    return next(winners, 0)


def levels() -> None:
    for race in RACES:
        for better, worse in ("Hard", "Medium"), ("Medium", "Easy"):
            wins = 0
            for seed, build in enumerate(BUILDS * 2, FIRST_SEED):
                players = [computer(better, race, build), computer(worse, race)]
                wins += winner(create(seed, *players[:: -1 if seed % 2 else 1])) == 1 + seed % 2
            print(f"{race}: {better} beats {worse} in {wins} of 10", flush=True)


def rushes() -> None:
    for name, recipe in RUSHES.items():
        wins = Counter[str]()
        for seed, (race, build) in enumerate(product(RACES, BUILDS * 2), FIRST_SEED):
            match = create(seed, computer("Hard", race, build), computer("Easy", recipe.race))
            match.computers[2] = Rush(Controls(match.game, 2), recipe, np.random.default_rng(seed))
            wins[race] += winner(match) == 1
        print(f"Hard beats the {name} in {wins.total()} of 30: {dict(wins)}", flush=True)


def mirror() -> None:
    starts, players = Counter[str](), Counter[int]()
    for seed in range(40):
        player = computer("Medium", RACES[seed % 3], BUILDS[seed % 5])
        won = winner(create(seed, player, player))
        west = maps.generate(seed).starts[won - 1].real < maps.SIZE / 2
        starts["undecided" if not won else "west" if west else "east"] += 1
        players[won] += 1
    print(f"by start: {dict(starts)}; by player: {dict(players)}")


if __name__ == "__main__":
    {"levels": levels, "rushes": rushes, "mirror": mirror}[sys.argv[1]]()
