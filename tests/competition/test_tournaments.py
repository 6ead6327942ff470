"""Round robins, leagues and ratings."""

import gzip
import json
import math
import random
import re
from base64 import b64decode
from types import SimpleNamespace

import pytest
import unruly
from driving import sc2eis
from playwright.sync_api import expect

from sc2eis.batch.batch import Venue, open_batch
from sc2eis.batch.job import Terms
from sc2eis.batch.output_folder import ROUND_ROBIN
from sc2eis.competition.contest import Contest, Fixture
from sc2eis.competition.formats import league, train
from sc2eis.competition.ratings import rate
from sc2eis.competition.results import publish
from sc2eis.errors import UserError

STAYER = unruly.worker("% my own work\ninit :- print(hunch).\nact([]).")
QUITTER = unruly.worker("act(forfeit).")


def test_a_round_robin_plays_both_starts_and_publishes_no_code(tmp_path, page):
    bots = {"a&lt;b": STAYER, "quitter.zip": unruly.zipped(QUITTER), "broken": {"mas.toml": "?"}}
    unruly.write(tmp_path / "bots", bots)
    done = sc2eis("tournament", "bots", "--minutes", 0.02, cwd=tmp_path)
    assert "broken was left out: does not load" in done.stdout
    site = tmp_path / "tournament/site"
    with pytest.raises(UserError, match="holds a round robin"):
        league([tmp_path / "bots/quitter.zip"], 2, Terms(1), site.parent, Venue())
    games = json.loads((site / "results.json").read_text())["games"]
    assert [(g["first"], g["seed"], g["points"]) for g in games] == [
        ("a&lt;b", 1, 1),
        ("quitter", 1, 0),
    ]
    for replay in (site / "replays").iterdir():
        frames = re.search(r'id="frames">(.*?)<', replay.read_text(encoding="utf-8"))[1]
        assert not re.search(b"my own work|hunch", gzip.decompress(b64decode(frames)))

    page.goto((site / "index.html").as_uri())
    assert page.locator("#standings [scope=row]").all_inner_texts() == ["a&lt;b", "quitter"]
    assert page.locator("#cross .game").all_inner_texts() == ["W", "W", "L", "L"]
    titles = set()
    for game in range(2):
        page.goto((site / "index.html").as_uri())
        loss = page.locator("#cross .L").nth(game)
        assert ": a&lt;b won at 0:00" in loss.get_attribute("title")
        loss.click()
        expect(page.locator("#notice")).to_have_text("Result: a&lt;b won")
        titles.add(page.locator("#title").inner_text())
    assert titles == {
        "a&lt;b against quitter, as a&lt;b saw it",
        "quitter against a&lt;b, as quitter saw it",
    }


def test_a_verdict_names_the_winner_and_any_forfeit():
    games = [(0, "defeat"), (0.5, "undecided"), (1, "b: does not load")]
    verdicts = [Fixture("a", "b", 1, points, 0, remark, "").verdict for points, remark in games]
    assert verdicts == ["b won", "a draw (undecided)", "a won (b: does not load)"]


def test_a_league_keeps_each_version_and_plays_the_earlier_ones(tmp_path):
    for version in (QUITTER, STAYER, STAYER):
        unruly.write(tmp_path / "bot", version)
        done = sc2eis("tournament", "bot", "--league", "--games", 2, "--minutes", 0, cwd=tmp_path)
    assert not done.stderr  # the third run has played nothing
    kept = tmp_path / "tournament/versions"
    assert sorted(path.name for path in kept.iterdir()) == ["v001", "v002"]
    assert (kept / "v001/worker.pl").read_text() == QUITTER["worker.pl"]
    assert done.stdout.count("drew 2") == 2


def test_bots_with_the_same_record_share_a_place(tmp_path):
    games = [("b", "c", 0.5), ("b", "a", 1), ("c", "a", 1)]
    fixtures = [Fixture(first, second, 1, points, 0, "", "") for first, second, points in games]
    with open_batch(tmp_path, ROUND_ROBIN, Venue()) as batch:
        table = publish(
            Contest(batch, Terms(1), digests=dict.fromkeys("abc", ""), fixtures=fixtures)
        ).table
    assert [(bot.place, bot.name) for bot in table] == [(1, "b"), (1, "c"), (3, "a")]


def trained(seed):
    bots, fixtures = ["weak", "strong", "frail", "me"], []
    contest = SimpleNamespace(bots=bots, terms=Terms(seed), fixtures=[])

    def play(pairings):
        for me, other, seed in pairings:
            contest.fixtures += [Fixture(me, other, seed, other != "strong", 0, "", "")] * 2

    contest.play = play
    train(contest, "me", 60, fixtures.extend)
    return fixtures


def test_a_league_picks_the_opponents_that_it_loses_to():
    opponents = [fixture.second for fixture in trained(1)]
    assert (len(opponents), {*opponents}) == (60, {"weak", "strong", "frail"})
    assert opponents.count("strong") >= 50


def test_a_league_with_another_seed_repeats_no_game():
    assert len({(f.second, f.seed) for seed in (1, 2, 3) for f in trained(seed)}) == 90
    assert trained(1) == trained(1)


def test_three_wins_in_four_are_worth_what_elo_says():
    (high, sure), (low, _) = rate(2, [(0, 1, 1)] * 3000 + [(1, 0, 1)] * 1000)
    assert high - low == pytest.approx(400 * math.log10(3), abs=0.5)
    assert sure < 5 < rate(2, [(0, 1, 1)])[0].deviation
    assert [each.value for each in rate(2, [(0, 1, 0.5)])] == [1500, 1500]


def test_two_deviations_cover_the_true_rating_nineteen_times_in_twenty():
    chance, covered = random.Random(1), []
    for _ in range(60):
        true = [chance.gauss(0, 350) for _ in range(8)]
        games = [
            (a, b, chance.random() < 1 / (1 + 10 ** ((true[b] - true[a]) / 400)))
            for a in range(8)
            for b in range(8)
            if a != b
        ]
        for strength, (value, deviation) in zip(true, rate(8, games), strict=True):
            covered.append(abs(strength - sum(true) / 8 + 1500 - value) < 2 * deviation)
    assert 0.91 < sum(covered) / len(covered) < 0.99
