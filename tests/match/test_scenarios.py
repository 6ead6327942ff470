"""A scenario sets its game up, and its judge settles each objective."""

import textwrap

import pytest
from driving import play, sc2eis, write_bot

from sc2eis.agents.bots.mistakes import BotError
from sc2eis.match.scenario.model import load_scenario

OBJECTIVES = {
    # name: its lines, and then whether it is met and how the reason starts
    "money": ('always = "resources(400, 25, _, _)"\nby = 1', True, ""),
    "units": ('eventually = "have(marine, 3), have(worker, 0)"\nby = 1', True, ""),
    "named": ('always = "resources(gas: 25), count(n: 0, type: zealot)"\nby = 1', True, ""),
    "rule": ('eventually = "victorious."', True, ""),
    "late": ('eventually = "victorious"\nby = 0', False, "Not by 0:00"),
    "values": ('eventually = "have(army, N), N > 3, true"', False, "Not by 0:06: have(army,3),3>3"),
    "never": ('never = "killed(_, Type), atom(Type) % any"', False, "Happened at 0:0"),
    "after": ('never = "killed(_, _)"\nafter = "0:05"', True, ""),
    "always": ('always = "gameTime(T), T < 2"', False, "Untrue at 0:02"),
    "brief": ('never = "gameTime(T), T < 2"\nlasting = 3', True, ""),
    "lasting": ('never = "doing(_, none)"\nlasting = 3', False, "Happened at 0:03"),
    "tight": ('eventually = "true"\nafter = 1\nlasting = 4\nby = 5', True, ""),
    "throughout": ('never = "true"\nlasting = 6', False, "Happened at 0:06"),
    "hurt": ('eventually = "vitality(_, 100)"', True, ""),
    "message": ("eventually = \"sent(1, all, hello('a), b('))\"", True, ""),
    "goal": ('eventually = "sent(1, all, wrapped)"', True, ""),
    "post": ('eventually = "posts(plan, [1, 2])"', True, ""),
    "action": ('eventually = "did(1, chat(hi))"', True, ""),
    "refusal": ('eventually = "refused(1, cancel(9999), unknownTarget)"', True, ""),
    "forged": ('eventually = "doing(_, gather)"', False, "Not by"),
    "doubt": ('never = "posts(_, X), X > 1"', False, "Could not be judged, for what the bot"),
}
SET_UP = """
    minutes = 0.1
    seeds = [7, 8]
    minerals = 400
    gas = 25
    remove = ["worker"]
    rules = "victorious :- kills(zergling, 1)."
    units = [
        {type = "Marine", count = 3, ahead = 9},
        {type = "zergling", side = "enemy", ahead = 13},
    ]
"""


def scenario(folder, text):
    (path := folder / "s.toml").write_text(textwrap.dedent(text).lstrip(), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenario")
    tables = [f'[[objectives]]\nname = "{name}"\n{each[0]}' for name, each in OBJECTIVES.items()]
    path = scenario(folder, "\n".join([textwrap.dedent(SET_UP), *tables]))
    mas = """
        race = "terran"
        managers = 1
        invulnerable = true
        seed = 3
        [agents]
        manager = "chief.pl"
    """
    chief = """
        init :- send(all, hello('a), b(')), send(all, doing(1, gather)), post(plan, [1, 2]).
        init :- send(all, sent(chief, all, indicative, wrapped)).
        act([chat(hi), cancel(9999)]) :- every(3).
    """
    bot = write_bot(folder / "bot", mas, chief=chief)
    return folder, play(bot, "--scenario", path, "--record", folder / "game.sc2rec")


@pytest.mark.parametrize("name", OBJECTIVES)
def test_an_objective_is_settled(played, name):
    _, met, why = OBJECTIVES[name]
    (verdict,) = (each for each in played[1]["objectives"] if each["name"] == name)
    assert (verdict["met"], verdict["why"][: len(why)]) == (met, why), verdict


def test_a_bot_has_no_say_in_the_terms(played):
    result = played[1]
    assert "cheats" not in result
    assert (result["score"], result["out_of"]) == (13, 21)


def test_a_scenario_starts_from_a_recording_and_giving_up_keeps_no_promise(played):
    text = """
        minutes = 0.1
        start = {recording = "game.sc2rec", at = "0:04"}
        units = [{type = "ghost"}]
        objectives = [
            {name = "a", eventually = "have(army, 4), resources(400, _, _, _)", by = 1},
            {name = "b", never = "died(_, _)"},
        ]
    """
    mas = 'race = "terran"\n[agents]\nghost = "ghost.pl"'
    bot = write_bot(played[0] / "other", mas, ghost="act(forfeit).")
    there, kept = play(bot, "--scenario", scenario(played[0], text))["objectives"]
    assert there["met"], there
    assert kept["why"] == "The game ended at 0:04, before 0:10"


def test_a_mistake_in_a_condition_is_shown_in_the_scenario(tmp_path):
    text = '''
        minutes = 1
        [[objectives]]
        name = "a"
        never = "died(_, _)"
        [[objectives]]
        name = "b"
        eventually = """
        have(scv, N), N > 3,
        count(marines, 3)
        """
    '''
    bot = write_bot(tmp_path / "bot", 'race = "terran"\n[agents]\nscv = "a.pl"', a="act([]).")
    done = sc2eis("play", bot, "--scenario", scenario(tmp_path, text))
    assert done.returncode == 2
    assert "s.toml:9: error" in done.stderr
    assert "9 | count(marines, 3)" in done.stderr
    assert "did you mean marine?" in done.stderr


ONE = '[[objectives]]\nname = "a"\nnever = "died(_, _)"\n'


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("title = 'x'", 1, "minutes is missing"),
        ("minutes = 1\nminutes = 2", 2, "not valid TOML"),
        ("minutes = nan", 1, "finite"),
        ("minutes = 1\nseed = [1]", 2, "did you mean seeds?"),
        ("minutes = 1\nseeds = [1, 1]", 2, "given twice"),
        ("minutes = 1\nseeds = 3", 2, "valid list"),
        ("minutes = 1\nagainst = 'nobody'", 2, "no opponent nobody"),
        ("minutes = 1\n[[units]]\ntype = 'scv'\n[[units]]\ntype = 'marin'", 5, "mean marine?"),
        (f"minutes = 1\n{ONE}by = '1:01'", 5, "over by then"),
        (f"minutes = 1\n{ONE}by = '1.5'", 5, "not a time"),
        (f"minutes = 1\n{ONE}always = 'true'", 2, "one condition"),
        (f"minutes = 1\n{ONE}after = 30\nby = 20", 2, "never be tested"),
        (f"minutes = 1\n{ONE}{ONE}", 6, "two objectives"),
        (f"minutes = 1\n{ONE}seeds = [2]", 5, "belongs to the [table] above"),
        (f"minutes = 1\n{ONE.replace('died(_', 'losses(marines')}", 4, "mean marine?"),
        (f"minutes = 1\n{ONE.replace('died(_, _', 'did(_, train(scvs)')}", 4, "mean scv?"),
        ("minutes = 1\nrules = '''\na.\nb :- doing(_, gathering).'''", 4, "mean gather?"),
        ("minutes = 1\n[start]\nrecording = 'gone'\nat = 3", 3, "no file"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, text, line, words):
    with pytest.raises(BotError) as caught:
        load_scenario(scenario(tmp_path, text))
    assert f"s.toml:{line}: error" in str(caught.value)
    assert words in str(caught.value)


def test_a_file_from_windows_reads_like_any_other(tmp_path):
    path = tmp_path / "s.toml"
    path.write_bytes(b'\xef\xbb\xbfMinutes = 2\r\nEnemyRace = "Zerg"\r\nagainst = "Easy"\r\n')
    read = load_scenario(path)
    assert (read.minutes, read.enemy_race, read.rival) == (2, "zerg", None)


def test_a_mistake_in_an_inline_table_has_its_own_line(tmp_path):
    (path := tmp_path / "a.toml").write_text(
        'minutes = 1\nobjectives = [\n{name = "a", never = "fail", by = 1},\n'
        '{name = "b", never = "fail", by = 99},\n]'
    )
    with pytest.raises(BotError, match=r"a.toml:4: error: the game is over"):
        load_scenario(path)
