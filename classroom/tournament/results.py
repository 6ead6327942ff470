"""A contest's standings, as a static page with replays and as JSON."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path

from jinja2 import Template

from ...errors import UserError
from ...ontology.model import game_clock
from .contest import Contest, Fixture, digest_of
from .ratings import rate

PAGE, DATA, REPLAYS = "index.html", "results.json", "replays"
SITE = "site"  # the folder that holds those three, and nothing of the bots' code
VERSION = 1


@dataclass(frozen=True)
class Standing:
    place: int  # which equal ratings share
    name: str
    rating: int
    margin: int  # two standard deviations
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class Standings:
    table: list[Standing]  # the best first
    contest: Contest
    page: Path


def publish(contest: Contest, out: Path) -> Standings:
    site, table, fixtures = out / SITE, _table(contest), contest.fixtures
    (site / REPLAYS).mkdir(parents=True, exist_ok=True)
    pages = {f.key: site / REPLAYS / f"{f.key[:16]}.html" for f in fixtures}
    for stale in {*(site / REPLAYS).glob("*.html")} - {*pages.values()}:
        stale.unlink()
    replays = {
        key: page.relative_to(site).as_posix()
        for key, page in pages.items()
        if page.exists() or contest.batch.save_replay(key, page)
    }
    meetings = defaultdict(list)
    for fixture in fixtures:
        meetings[fixture.first, fixture.second].append(fixture)
        meetings[fixture.second, fixture.first].append(fixture)
    template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    page = Template(template, autoescape=True, trim_blocks=True, lstrip_blocks=True).render(
        table=table, meetings=meetings, replays=replays, contest=contest, clock=game_clock
    )
    data = {
        "version": VERSION,
        "standings": [asdict(each) for each in table],
        "games": [asdict(fixture) for fixture in fixtures],
        "excluded": contest.excluded,
        "digests": _digests(contest),
    }
    for name, text in ((DATA, json.dumps(data, indent=1)), (PAGE, page)):
        (draft := contest.batch.scratch / name).write_text(text, encoding="utf-8")
        draft.replace(site / name)
    return Standings(table, contest, site / PAGE)


def earlier_fixtures(contest: Contest, out: Path) -> list[Fixture]:
    """Those between bots that are as they were then, and that this run has not played."""
    if not (path := out / SITE / DATA).exists():
        return []
    now = _digests(contest)
    try:
        data = json.loads(path.read_text(encoding="utf-8"))
        fixtures, then = [Fixture(**game) for game in data["games"]], data["digests"]
        alike = {name for name in now if now[name] == then.get(name)}
    except (ValueError, KeyError, TypeError):
        raise UserError(f"Cannot read {path}. Delete it to go on without earlier games.") from None
    played = {(f.first, f.second, f.seed) for f in contest.fixtures}
    return [
        f
        for f in fixtures
        if {f.first, f.second} <= alike and (f.first, f.second, f.seed) not in played
    ]


def _digests(contest: Contest) -> dict[str, str]:
    return {name: digest_of(each) for name, each in contest.bots.items()}


def _table(contest: Contest) -> list[Standing]:
    numbers = {name: number for number, name in enumerate(contest.bots)}
    games = [(numbers[f.first], numbers[f.second], f.points) for f in contest.fixtures]
    earned = defaultdict(list)
    for fixture in contest.fixtures:
        for name in (fixture.first, fixture.second):
            earned[name].append(fixture.points_of(name))
    ratings = rate(len(numbers), games) if numbers else []
    ranking = sorted((round(each.value) for each in ratings), reverse=True)
    table = []
    for name, (value, deviation) in zip(numbers, ratings, strict=True):
        place, record = ranking.index(round(value)) + 1, map(earned[name].count, (1, 0.5, 0))
        table.append(Standing(place, name, round(value), round(2 * deviation), *record))
    return sorted(table, key=lambda each: (each.place, each.name))
