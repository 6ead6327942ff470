"""`play --seeds`: a series with its progress, and then a table and the win rate."""

import json
import time
from collections import Counter
from collections.abc import Iterator

from ..batch.series import Game, Series
from ..batch.series_figures import CONFIDENCE, means, series_figures
from ..connector.post_mortem.figures import Figures
from ..errors import Fault
from ..ontology.model import game_clock
from .display import Progress
from .post_mortem import failure_lines, topic, unfired_lines, unmet_lines

_COLUMNS = {
    "supply_blocked": ("Blocked", ".0%"),
    "unspent": ("Unspent", ".0f"),
    "idle_workers": ("Idle workers", ".0%"),
    "idle_production": ("Idle production", ".0%"),
    "army": ("Army", ".0f"),
    "lost": ("Lost", ".0f"),
    "killed": ("Killed", ".0f"),
}


def run_series(series: Series, as_json: bool, started: float) -> None:
    """Whatever ends it, the games that were finished are shown."""
    try:
        with Progress() as progress:
            series.play(progress.show, lambda seed: _tell(progress, series, seed))
    finally:
        if series.games:
            figures = series_figures(series.played, series.seeds, time.monotonic() - started)
            print(json.dumps(figures) if as_json else "\n".join(_summary(figures)), flush=True)
    if series.faults:
        raise Fault(f"No result on {_seeds([*series.faults])}. Play one alone with --seed.")


def _tell(progress: Progress, series: Series, seed: int) -> None:
    done = f"{len(series.games) + len(series.faults)} of {len(series.seeds)}"
    if seed not in series.running:
        game = series.games.get(seed)
        end = (
            f"{game['result']} at {game_clock(game['game_loop'])}" if game else series.faults[seed]
        )
        progress.show(f"{done}, seed {seed}: {end}")
    clocks = (f"seed {each} at {game_clock(loop)}" for each, loop in series.running.items())
    progress.status(f"{done} played; {', '.join(clocks)}")


def _summary(figures: Figures) -> Iterator[str]:
    games, post_mortem = figures["games"], figures["post_mortem"]
    has_points = "score" in games[0]
    rows = [["Seed", "Result", "At", *(title for title, _ in _COLUMNS.values()), "Errors"]]
    rows[0] += ["Points"] * has_points
    rows += [_row(game) for game in games]
    if len(games) > len(post_mortem["means"]):
        rows += [["Mean", result, "", *_cells(of)] for result, of in post_mortem["means"].items()]
    widths = [max(len(row[n]) for row in rows if n < len(row)) for n in range(len(rows[0]))]
    for row in rows:
        yield "  ".join(map(str.rjust, row, widths))
    others = Counter(game["result"] for game in games if game["result"] != "victory")
    low, high = figures["interval"]
    yield (
        f"Won {figures['wins']} of {len(games)}: {figures['win_rate']:.0%}, with a "
        f"{CONFIDENCE:.0%} interval of {low:.0%} to {high:.0%} ({figures['wall_seconds']:.1f} s)"
    )
    yield from topic("Not won", [", ".join(f"{n} {r}" for r, n in others.items())] * bool(others))
    yield from topic("Unplayed", [_seeds(figures["unplayed"])] if figures["unplayed"] else [])
    yield from topic("Cheat", games[0].get("cheats", ()))
    if late := [game["seed"] for game in games if not game.get("repeatable", True)]:
        yield f"  An agent ran out of time on {_seeds(late)}, which may not repeat."
    yield from topic("Unmet", unmet_lines(post_mortem["unmet_steps"]))
    yield from topic("Unfired", unfired_lines(post_mortem["unfired"]))
    yield from topic("Failures", failure_lines(post_mortem["failures"]))


def _row(game: Game) -> list[str]:
    start = [str(game["seed"]), game["result"], game_clock(game["game_loop"])]
    points = [f"{game['score']:g} of {game['out_of']:g}"] if "score" in game else []
    return [*start, *_cells(means([game])), str(game["agent_errors"]), *points]


def _cells(figures: Figures) -> list[str]:
    return [format(figures[name], form) for name, (_, form) in _COLUMNS.items()]


def _seeds(seeds: list[int]) -> str:
    """As --seeds takes them."""
    runs: list[list[int]] = []
    for seed in seeds:
        if runs and runs[-1][-1] == seed - 1:
            runs[-1][1:] = [seed]
        else:
            runs.append([seed])
    return f"seed{'s' * (len(seeds) > 1)} " + ",".join("-".join(map(str, run)) for run in runs)
