"""What the games of a series say together, as `--json` has it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from ..connector.post_mortem.figures import Figures
from ..connector.post_mortem.rules import merged, summed
from ..connector.result import RESULT_VERSION
from ..ontology.model import LOOPS_PER_SECOND

CONFIDENCE = 0.95

Game = dict[str, Any]


def series_figures(games: Sequence[Game], seeds: Sequence[int], wall_seconds: float) -> Figures:
    wins, played = sum(game["result"] == "victory" for game in games), {g["seed"] for g in games}
    return {
        "version": RESULT_VERSION,
        "games": games,
        "wins": wins,
        "win_rate": round(wins / len(games), 3) if games else None,
        "interval": wilson_interval(wins, len(games)) if games else None,
        "unplayed": [seed for seed in seeds if seed not in played],
        "wall_seconds": round(wall_seconds, 2),
        "post_mortem": _post_mortem(games) if games else None,
    }


def wilson_interval(wins: int, games: int) -> list[float]:
    from scipy.stats import binomtest  # which takes most of a second to load

    interval = binomtest(wins, games).proportion_ci(CONFIDENCE, method="wilson")
    return [round(float(end), 3) for end in interval]


def means(games: Sequence[Game]) -> Figures:
    each = [_main_figures(game) for game in games]
    return {name: round(fmean(figures[name] for figures in each), 3) for name in each[0]}


def _main_figures(game: Game) -> Figures:
    figures, seconds = game["post_mortem"], game["game_loop"] / LOOPS_PER_SECOND
    return {
        "supply_blocked": min(1, figures["supply_blocked"]["seconds"] / max(1, seconds)),
        "unspent": figures["unspent"]["minerals"] + figures["unspent"]["gas"],
        "idle_workers": figures["idle_workers"]["share"],
        "idle_production": figures["idle_production"]["share"],
        "army": figures["army"]["peak"],
        "lost": figures["lost"],
        "killed": figures["killed"],
    }


def _post_mortem(games: Sequence[Game]) -> Figures:
    results = sorted({game["result"] for game in games}, reverse=True)
    reports = [game["post_mortem"] for game in games]
    return {
        "means": {each: means([g for g in games if g["result"] == each]) for each in results},
        "unmet_steps": _never_met([report["unmet_steps"] for report in reports]),
        "unfired": _never_fired([report["unfired"] for report in reports]),
        "failures": summed(failure for report in reports for failure in report["failures"]),
    }


def _never_met(by_game: Sequence[Sequence[Figures]]) -> list[Figures]:
    games = [{(s["supply"], s["item"]): s["reached"] for s in steps} for steps in by_game]
    return [
        {"supply": supply, "item": item, "reached": any(game[supply, item] for game in games)}
        for supply, item in next(iter(games), ())
        if all((supply, item) in game for game in games)
    ]


def _never_fired(by_game: Sequence[Sequence[Figures]]) -> list[Figures]:
    alike: dict[tuple[object, ...], list[Figures]] = {}
    for rules in by_game:
        seen = Counter[tuple[str, int]]()  # a line may have several
        for rule in rules:
            seen[place := (rule["file"], rule["line"])] += 1
            alike.setdefault((*place, seen[place]), []).append(rule)
    return [merged(rules) for rules in alike.values() if len(rules) == len(by_game)]
