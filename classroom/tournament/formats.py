"""Who plays whom: a round robin, or a league around one bot and its earlier versions."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from ...errors import Fault, UserError
from ..batch.batch import Venue, open_batch
from ..batch.job import Terms
from ..submissions import read_bot
from . import results
from .contest import Contest, Fixture, digest_of, read_entrants
from .results import Standings

VERSIONS = "versions"  # a league's folder of them
_ROUND = 2  # opponents that a league picks before it looks at the results


def round_robin(
    paths: Sequence[Path], seeds: int, terms: Terms, out: Path, venue: Venue
) -> Standings:
    entrants = read_entrants(paths, out)
    if len(entrants) < 2:
        raise UserError("A tournament needs two bots or more.")
    if (out / VERSIONS).exists():
        raise UserError(f"{out} holds a league. Add --league, or name another folder with --out.")
    with open_batch(out, venue) as batch:
        contest = Contest(batch, terms)
        contest.admit(entrants)
        pairs = list(combinations(contest.bots, 2))
        contest.play((a, b, terms.seed + n) for n in range(seeds) for a, b in pairs)
        return results.publish(contest, out)


def league(paths: Sequence[Path], games: int, terms: Terms, out: Path, venue: Venue) -> Standings:
    """The first path is the bot that is being improved. The others are further opponents."""
    learner, others = read_bot(paths[0]), read_entrants(paths[1:], out)
    if (out / results.SITE).exists() and not (out / VERSIONS).exists():
        raise UserError(f"{out} holds a round robin. Name another folder with --out.")
    with open_batch(out, venue) as batch:
        kept = sorted(path for path in (out / VERSIONS).glob("v*") if path.is_dir())
        versions = [read_bot(path) for path in kept]
        number = max((int(p.name[1:]) for p in kept if p.name[1:].isdecimal()), default=0) + 1
        digests = {each.bot.digest: each for each in versions if each.bot}
        learner = digests.get(digest_of(learner)) or replace(learner, name=f"v{number:03}")
        entrants = {each.name: each for each in (*versions, learner)}
        if namesakes := [each.name for each in others if each.name in entrants]:
            raise UserError(f"{namesakes[0]} is the name of a version. Rename that bot.")
        contest = Contest(batch, terms)
        contest.admit([*entrants.values(), *others])
        if reason := contest.excluded.get(learner.name):
            raise UserError(f"{paths[0]} cannot play ({reason}). `sc2eis check` says more.")
        if not (learner.bot and learner.name in contest.bots):
            raise Fault("\n".join(contest.faults))
        if learner not in versions:
            learner.bot.write(draft := batch.scratch / learner.name)
            (out / VERSIONS).mkdir(exist_ok=True)
            draft.rename(out / VERSIONS / learner.name)
        train(contest, learner.name, games)
        contest.fixtures += results.earlier_fixtures(contest, out)
        return results.publish(contest, out)


def train(contest: Contest, learner: str, games: int) -> None:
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
            pairings.append((learner, name, contest.terms.seed + meetings[name]))
            meetings[name] += 1
        contest.play(pairings)
        left -= len(picks)


def _priority(fixtures: Sequence[Fixture], learner: str, opponent: str) -> float:
    """The square of the chance of losing, as in AlphaStar's prioritised fictitious self-play."""
    lost = [f.points_of(opponent) for f in fixtures if {f.first, f.second} == {learner, opponent}]
    return ((sum(lost) + 0.5) / (len(lost) + 1)) ** 2
