"""A contest's standings, as a static page with replays and as JSON."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path

from jinja2 import Template

from ..batch.batch import Batch
from ..batch.job import digest_of_json
from ..batch.output_folder import SITE, Folder, numbered
from ..ontology.model import game_clock
from .contest import Contest, Fixture
from .ratings import rate

PAGE, DATA, REPLAYS = "index.html", "results.json", "replays"  # in a site with no bot's code
VERSION = 2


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


def publish(contest: Contest) -> Standings:
    folder, table, fixtures = contest.batch.folder, _table(contest), contest.fixtures
    folder.claim()
    site = folder.path / SITE
    replays = {f: page for f in fixtures if (page := _replay(f, contest.batch, site))}
    meetings = defaultdict(list)
    for fixture in contest.rated:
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
        "digests": contest.digests,
    }
    if _would_be_lost(site / DATA, contest):
        contest.batch.tell(f"The earlier results are kept as {_keep(folder, site)}.")
    folder.write(site / PAGE, page.encode())
    folder.write(site / DATA, json.dumps(data, indent=1).encode())
    return Standings(table, contest, site / PAGE)


def _replay(fixture: Fixture, batch: Batch, site: Path) -> str:
    """Its path in the site, if it has one. Bots that are alike share games, but not names."""
    first, second = fixture.first, fixture.second
    name = f"{REPLAYS}/{digest_of_json(fixture.key, first, second)[:16]}.html"
    heading = {"title": f"{first} against {second}, as {first} saw it", "verdict": fixture.verdict}
    is_there = (site / name).exists() or batch.save_replay(fixture.key, site / name, heading)
    return name if is_there else ""


def _would_be_lost(data: Path, contest: Contest) -> bool:
    """Whether the published standings rest on a game that the new ones do not."""
    if not data.exists():
        return False
    try:
        games = json.loads(data.read_bytes())["games"]
        rated = {(g["key"], g["first"], g["second"]) for g in games if not g.get("unrated")}
    except (ValueError, KeyError, TypeError):
        return True
    return not rated <= {(f.key, f.first, f.second) for f in contest.rated}


def _keep(folder: Folder, site: Path) -> Path:
    """Returns the copy of the page."""
    copy = site
    for path in filter(Path.exists, (site / DATA, site / PAGE)):
        folder.write(copy := numbered(path), path.read_bytes())
    return copy


def _table(contest: Contest) -> list[Standing]:
    numbers = {name: number for number, name in enumerate(contest.digests)}
    games = [(numbers[f.first], numbers[f.second], f.points) for f in contest.rated]
    earned = defaultdict(list)
    for fixture in contest.rated:
        for name in (fixture.first, fixture.second):
            earned[name].append(fixture.points_of(name))
    ratings = rate(len(numbers), games) if numbers else []
    ranking = sorted((round(each.value) for each in ratings), reverse=True)
    table = []
    for name, (value, deviation) in zip(numbers, ratings, strict=True):
        place, record = ranking.index(round(value)) + 1, map(earned[name].count, (1, 0.5, 0))
        table.append(Standing(place, name, round(value), round(2 * deviation), *record))
    return sorted(table, key=lambda each: (each.place, each.name))
