"""Who plays whom: a round robin, or a league around one bot and its earlier versions."""

import random
from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path

from ..batch.batch import Venue, open_batch
from ..batch.job import Terms
from ..batch.output_folder import LEAGUE, ROUND_ROBIN
from ..batch.submissions import read_bot
from ..errors import Fault, UserError
from . import results
from .contest import Contest, Fixture, read_entrants
from .history import History
from .ratings import priority
from .results import Standings

_ROUND = 2  # opponents that a league picks before it looks at the results


def round_robin(
    paths: Sequence[Path], seeds: int, terms: Terms, out: Path, venue: Venue
) -> Standings:
    entrants = read_entrants(paths, out)
    if len(entrants) < 2:
        raise UserError("A tournament needs two bots or more.")
    with open_batch(out, ROUND_ROBIN, venue) as batch:
        contest = Contest(batch, terms)
        contest.admit(entrants)
        pairs = list(combinations(contest.bots, 2))
        contest.play((a, b, terms.seed + n) for n in range(seeds) for a, b in pairs)
        return results.publish(contest)


def league(paths: Sequence[Path], games: int, terms: Terms, out: Path, venue: Venue) -> Standings:
    """The first path is the bot that is being improved. The others are further opponents."""
    learner, others = read_bot(paths[0]), read_entrants(paths[1:], out)
    with open_batch(out, LEAGUE, venue) as batch:
        history = History(batch.folder)
        learner = history.version_of(learner)
        entrants = {each.name: each for each in (*history.versions, learner)}
        if namesakes := [each.name for each in others if each.name in entrants]:
            raise UserError(f"{namesakes[0]} is the name of a version. Rename that bot.")
        contest = Contest(batch, terms)
        contest.admit([*entrants.values(), *others])
        if reason := contest.excluded.get(learner.name):
            raise UserError(f"{paths[0]} cannot play ({reason}). `sc2eis check` says more.")
        if not (learner.bot and learner.name in contest.bots):
            raise Fault("\n".join(contest.faults))
        history.enter(contest, learner)
        train(contest, learner.name, games, history.add)
        history.recall(contest)
        return results.publish(contest)


def train(
    contest: Contest, learner: str, games: int, keep: Callable[[list[Fixture]], None]
) -> None:
    """Meets each opponent once, and then mostly those that it loses to."""
    opponents = [name for name in contest.bots if name != learner]
    meetings, chance = dict.fromkeys(opponents, 0), random.Random(contest.terms.seed)
    left = games // 2 if opponents else 0
    while left:
        strangers = [name for name in reversed(opponents) if not meetings[name]]
        weights = [_priority(contest.fixtures, learner, name) for name in opponents]
        picks = (strangers or chance.choices(opponents, weights, k=_ROUND))[:left]
        pairings = []
        for name in picks:
            pairings.append((learner, name, _seed(contest.terms.seed, meetings[name])))
            meetings[name] += 1
        before = len(contest.fixtures)
        contest.play(pairings)
        keep(contest.fixtures[before:])
        left -= len(picks)


def _seed(first: int, meeting: int) -> int:
    """Not a count from the first, or runs with neighbouring seeds would play the same games."""
    return random.Random(f"{first} {meeting}").randrange(2**31) if meeting else first


def _priority(fixtures: Sequence[Fixture], learner: str, opponent: str) -> float:
    lost = [f.points_of(opponent) for f in fixtures if {f.first, f.second} == {learner, opponent}]
    return priority(sum(lost), len(lost))
