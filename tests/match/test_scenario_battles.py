"""Scenarios with terrain of their own, an enemy that attacks, and an end with the army."""

import json

import pytest
from driving import play, sc2eis, write_bot

from sc2eis.agents.bots.mistakes import BotError
from sc2eis.match.scenario.model import load_scenario

ARMIES = """
minutes = 0.75
end = "army"
units = [
  {{ type = "marine", count = {}, ahead = {} }},
  {{ type = "zergling", side = "enemy", count = {}, ahead = {} }},
]
"""
FIELD = """
[terrain]
home = [2, 1]
enemy = [17, 1]
drawing = '''
....................
....................
.....##########.....
.....##########.....
'''
"""


@pytest.fixture
def bot(tmp_path):
    mas = 'race = "terran"\n[agents]\nmarine = "a.pl"\n[percepts]\nmarine = ["enemy", "map"]'
    says = (
        "event :- every(60), map(_, W, H), findall(I, enemy(id: I), L), length(L, N), print(W-H-N)."
    )
    return write_bot(tmp_path / "bot", mas, a=says)


def written(tmp_path, text):
    (tmp_path / "s.toml").write_text(text)
    return tmp_path / "s.toml"


@pytest.mark.parametrize(
    ("keys", "marines", "result"),
    [
        ("enemy_attacks = true", 6, "victory"),
        ("enemy_attacks = true", 1, "defeat"),
        ("", 6, "undecided"),
    ],
)
def test_the_enemy_comes_out_of_the_fog_and_an_army_s_death_ends_it(
    bot, tmp_path, keys, marines, result
):
    text = f'map = "Empty128"\n{keys}' + ARMIES.format(marines, 25, 3, 60)
    assert play(bot, "--scenario", written(tmp_path, text))["result"] == result


@pytest.mark.parametrize(
    ("keys", "seen", "result"),
    [("hunt = true", 0, "victory"), ("hunt = true\npassive = true\nfog = false", 2, "defeat")],
)
def test_a_drawn_map_has_only_the_scenario_s_units(bot, tmp_path, keys, seen, result):
    path = written(tmp_path, ARMIES.format(4, 0, 2, 15) + FIELD + keys)
    game = play(bot, "--scenario", path)
    assert (game["result"], game["said"][0][1]) == (result, f"20-4-{seen}")
    assert {*game["units"]} <= {"marine"}


def test_smac_s_go_by_name_and_are_recorded_with_their_terrain(bot, tmp_path):
    game = play(bot, "--scenario", "3m", "--record", tmp_path / "a.rec")
    assert (game["result"], game["said"][0][1]) == ("defeat", "32-32-3")
    again = play(bot, "--scenario", "3m", "--resume", tmp_path / "a.rec", "--at", "2")
    assert again["game_loop"] == game["game_loop"]


def test_a_drawing_s_file_travels_with_its_assignment(bot, tmp_path):
    (tmp_path / "field.txt").write_bytes(b"\xef\xbb\xbf" + (b"." * 20 + b" \r\n") * 4 + b"\r\n")
    terrain = FIELD.partition("drawing")[0] + 'drawing = "field.txt"\nhunt = true\n'
    objective = '[[objectives]]\nname = "Won"\neventually = "winner(true)"'
    path = written(tmp_path, ARMIES.format(4, 0, 2, 15) + terrain + objective)
    done = sc2eis("test", bot, path, "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["score"] == 1, done.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "....................\n.",
            "...................x\n.",
            "s.toml:13: error: 'x' is no ground",
        ),
        (".....##########.....\n'", ".....#########.....\n'", "s.toml:16: error: this row has 19"),
        (".", "#", "no low ground"),
        ("[17, 1]", "[20, 1]", "s.toml:11: error: the place is off the map"),
        ("[17, 1]", "[2, 1]", "both start in one place"),
        ("minutes", 'map = "Empty128"\nminutes', "the terrain is the map"),
        ("minutes", 'against = "easy"\nminutes', "cannot play without a base"),
        ('side = "enemy",', "", "the enemy has no army"),
    ],
)
def test_a_mistake_is_shown_at_its_line(tmp_path, old, new, message):
    text = "enemy_attacks = true" + ARMIES.format(1, 0, 1, 9).replace("0.75", "1") + FIELD
    with pytest.raises(BotError, match=message):
        load_scenario(written(tmp_path, text.replace(old, new)))
