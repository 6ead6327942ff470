"""`play --seeds`."""

import pytest
from driving import OWN_TERMINAL, SC2EIS, play, press_ctrl_c, sc2eis, started, write_bot

from sc2eis.batch.series_figures import series_figures, wilson_interval
from sc2eis.cli.arguments import seed_list
from sc2eis.errors import UserError
from sc2eis.viewer.recording.file import Recording

MAS = 'race = "terran"\n[agents]\nscv = "worker.pl"\n'
WORKER = """
    init :- self(1, _), print(born).
    act(attack(9999)) :- self(2, _), every(60).
    act(move(X, 30)) :- every(1), random_between(20, 40, X).
    act(stop) :- gameTime(T), T > 9999.
    unused(Single).
"""


@pytest.fixture
def bot(tmp_path):
    return write_bot(tmp_path / "bot", MAS, worker=WORKER)


def test_each_game_is_the_single_game_of_its_seed(bot, tmp_path):
    terms = ["--minutes", "0.1", "--enemy-race", "zerg", "--fair-play", "human"]
    series = play(bot, "--seeds", "7,2", "--record", tmp_path / "game.rec", *terms)
    single = play(bot, "--seed", "2", *terms)
    first, second = series["games"]
    assert (first["seed"], first["digest"] == second["digest"]) == (7, False)
    for result in (second, single):
        for key in ("wall_seconds", "stderr", "said"):
            result.pop(key, None)
    assert second == single
    assert (series["wins"], series["interval"], series["unplayed"]) == (0, [0, 0.658], [])
    assert [rule["line"] for rule in series["post_mortem"]["unfired"]] == [4]
    failures = [sum(f["times"] for f in g["post_mortem"]["failures"]) for g in series["games"]]
    assert sum(each["times"] for each in series["post_mortem"]["failures"]) == sum(failures) > 0
    assert series["stderr"].count(f"{bot / 'worker.pl'}:5:") == 1
    assert "[seed 7, 0:00 " in series["stderr"]
    assert Recording(tmp_path / "game-seed7.rec").header["terms"]["settings"][0]["seed"] == 7

    rule = first["post_mortem"]["unfired"].pop()  # as if it had fired in one game
    step = {"supply": 20, "item": "factory", "reached": True}
    first["post_mortem"]["unmet_steps"] = [step | {"item": "armory"}, step | {"reached": False}]
    second["post_mortem"]["unmet_steps"] = [step]
    figures = series_figures([first | {"result": "victory"}, second], [7, 2, 3], 1)
    assert figures["post_mortem"]["unmet_steps"] == [step]
    assert rule not in figures["post_mortem"]["unfired"]
    assert (figures["win_rate"], figures["unplayed"]) == (0.5, [3])


def test_ctrl_c_keeps_what_was_played_and_an_edit_reaches_no_game(bot):
    command = [*SC2EIS, "play", bot, "--seeds", "1-500", "--jobs", "1", "--minutes", "0.02"]
    with started(*command, **OWN_TERMINAL) as process:
        for wanted in ("1 of 500", "3 of 500"):
            assert any(line.startswith(wanted) for line in process.stderr)
            (bot / "worker.pl").write_text("half an edit (")
        press_ctrl_c(process)
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in errors) == (130, False)
    assert output.splitlines()[3].split()[:2] == ["3", "undecided"]
    assert ("Won 0 of " in output, "-500\n" in output) == (True, True)


def test_the_interval_is_wilsons():
    """By hand: (p + z²/2n ± z √(p(1 - p)/n + z²/4n²)) / (1 + z²/n)."""
    assert wilson_interval(7, 10) == [0.397, 0.892]


@pytest.mark.parametrize(
    ("text", "seeds"),
    [("3", [3]), ("1-3", [1, 2, 3]), ("1,4,7-9", [1, 4, 7, 8, 9]), (" 2 - 3, 0,2", [2, 3, 0])],
)
def test_seeds_are_numbers_and_ranges(text, seeds):
    assert seed_list(text) == seeds


@pytest.mark.parametrize("text", ["", "1,", "-1", "5-1", "1..9", "x", "4294967296", "0-4294967295"])
def test_other_seeds_are_refused(text):
    with pytest.raises(UserError, match="--seeds"):
        seed_list(text)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--seeds", "1-2", "--seed", "3"], "--seed cannot go with --seeds"),
        (["--seeds", "1-2", "--watch"], "--watch cannot go with --seeds"),
        (["--seeds", "1-2", "--record", "notes.txt"], "notes-seed2.txt exists"),
        (["--jobs", "2"], "--jobs is for a series"),
    ],
)
def test_options_that_make_no_sense_are_refused_before_play(bot, options, complaint):
    (bot / "notes-seed2.txt").write_text("mine")
    done = sc2eis("play", ".", *options, cwd=bot)
    assert (done.returncode, complaint in done.stderr, done.stdout) == (2, True, "")
