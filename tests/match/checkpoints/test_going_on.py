"""Games that go on from a checkpoint. The bots' actions and prints depend on all that they keep."""

import gzip
import re
import shutil
from types import SimpleNamespace

import pytest
from driving import play, sc2eis, write_bot
from goal_support import lines_by_agent, write_system

from sc2eis.match.checkpoints import EVERY
from sc2eis.proto.options_pb2 import GLOBAL, LOCAL_ON_REQUEST
from sc2eis.proto.terms import PERCEPTS
from sc2eis.viewer.recording.file import Recording

GLOBALS = [percept for percept in PERCEPTS.values() if percept.scope == GLOBAL]
ON_REQUEST = sorted({p.name for p in PERCEPTS.values() if p.scope == LOCAL_ON_REQUEST})
MAS = f"""
race = "terran"
managers = ["boss", "reader"]
agents = {{ boss = "boss.pl", reader = "reader.pl", scv = "worker.pl" }}
percepts = {{ reader = {sorted({percept.name for percept in GLOBALS})}, scv = {ON_REQUEST} }}
"""
BOSS = """
:- dynamic beat/1, limit/1, old/1.
beat(0).
limit(1).
init :- startTimer(late, 31), adopt((beat(N), N > 9999)), post(motto, go), insert(old(1)).
init :- Fact =.. [unnamed, 7], insert(Fact).
event :- beat(N), Next is N + 1, delete(beat(_)), insert(beat(Next)), send(crew, beat(N)).
event :- timerExpired(late), cancelTimer(late), beat(N), limit(L), goal(_), report(N, L).
report(N, L) :- Fact =.. [unnamed, U], Fact, print(late(N, L, U)).
"""
WORKER = """
:- dynamic heard/1.
heard(0).
init :- subscribe(crew).
event :- received(_, beat(_)), heard(N), Next is N + 1, delete(heard(_)), insert(heard(Next)).
event :- every(32), heard(N), posted(motto, Motto), random_between(1, 999, R), print(N-Motto-R).
act(move(X, Y)) :- heard(N), N mod 5 =:= 0, random_between(20, 60, X), random_between(20, 60, Y).
"""
# Whatever a percept's provider keeps must be in a checkpoint too.
READER = "".join(
    f"event :- gameframe(F), F >= {EVERY}, F // 4 mod 8 =:= {index % 8}, "
    f"T = {term}, findall(T, {term}, All), length(All, N), last([none|All], L), print(N-L), nl.\n"
    for index, percept in enumerate(GLOBALS)
    for term in [f"{percept.name}({','.join(f'A{n}' for n in percept.positions)})"]
)
# At the checkpoint it is asleep, two modules deep.
WALKER = """
    --- Init.mod2g
    module Init { if true then insert(n(0)) + adopt(far) + starttimer(tick, 7000, 99000). }
    --- Event.mod2g
    module Event {
        if bel(n(N), M is N + 1) then delete(n(N)) + insert(n(M)).
        if percept(timer(tick, Time)), bel(n(N)), goal(far) then print(Time-N).
    }
    --- Main.mod2g
    module Main { if bel(n(N)) then Walk(N). }
    --- Walk.mod2g
    exit=never. order=linearall. module Walk(First) {
        if bel(random_between(20, 60, X), Y is 30 + First) then sleep(1700) + move(X, Y).
        if bel(n(N), random_between(1, 999, R)), goal(far) then print(step(First, N, R)).
    }
    --- Acts.act2g
    define move(X, Y) with pre { true } post { true }
"""
SCENARIO = """
minutes = 0.6
against = "rival"
minerals = 300
[[objectives]]
name = "Long"
eventually = "count(scv, N), N > 0"
lasting = 33
[[objectives]]
name = "Early"
never = "gameTime(T), T > 5, T < 6"
"""


def write_walkers(folder, text=WALKER):
    folder.mkdir(exist_ok=True)
    return write_system(folder, {"walker": text}, "when type = terranSCV launch walker.")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """Prolog on two hosts against GOAL, in a scenario and under fair play."""
    folder = tmp_path_factory.mktemp("checkpoints")
    bot = write_bot(folder / "bot", MAS, boss=BOSS, worker=WORKER, reader=READER)
    write_walkers(folder / "rival")
    (folder / "scenario.toml").write_text(SCENARIO)
    scenario, recording = ("--scenario", folder / "scenario.toml"), folder / "game.rec"
    result = play(bot, *scenario, "--hosts", 2, "--fair-play", "human", "--record", recording)
    resume = (*scenario, "--resume", recording)
    return SimpleNamespace(bot=bot, recording=recording, result=result, resume=resume)


def edited(game, folder, mas=MAS, **programs):
    return write_bot(shutil.copytree(game.bot, folder / "bot"), mas, **programs)


def printed_late(result):
    """Both sides' lines from the checkpoint on. The hosts' come in no fixed order."""
    return sorted(re.findall(r"^\[(?:opponent )?0:3\d .*", result["stderr"], re.M))


def test_an_unchanged_bot_ends_as_it_did(game, tmp_path):
    resumed = play(edited(game, tmp_path), *game.resume, "--at", "0:31")
    assert resumed["checkpoint"] == {"at": EVERY, "kept_beliefs": False, "why_not": None}
    assert [objective["met"] for objective in resumed["objectives"]] == [True, False]
    assert resumed["agent_errors"] == 0
    keys = game.result.keys() - {"said", "stderr", "wall_seconds"}
    assert {key: resumed[key] for key in keys} == {key: game.result[key] for key in keys}
    assert printed_late(resumed) == printed_late(game.result)
    assert sum("opponent" in line and "step(1," in line for line in printed_late(resumed)) > 24


def test_an_edited_bot_can_keep_its_beliefs(game, tmp_path):
    boss = BOSS.replace("limit(1)", "limit(2)").replace("N + 1", "N + 100")
    boss += ":- dynamic fresh/1.\ninit :- insert(fresh(1)).\n"
    boss += (
        "event :- every(34), gameTime(T), T > 33, fresh(F), old(O), count(scv, N), print(F-O-N)."
    )
    mas = MAS.replace('{ boss = "', '{ commandCenter = "base.pl", boss = "')
    mas = mas.replace("{ reader = [", '{ boss = ["count"], reader = [')
    worker = WORKER + "event :- fail."
    bot = edited(game, tmp_path, mas, boss=boss, worker=worker, base="init :- print(born).")
    resumed = play(bot, *game.resume, "--keep-beliefs")
    said, then = lines_by_agent(resumed), lines_by_agent(game.result)
    assert resumed["checkpoint"] == {"at": EVERY, "kept_beliefs": True, "why_not": None}
    assert (resumed["resumed"]["at"], resumed["agent_errors"]) == (EVERY, 0)
    assert (then["boss"], said["boss"]) == (["late(175,1,7)"], ["late(967,2,7)", "1-1-12"])
    assert [lines for agent, lines in said.items() if "commandCenter" in agent] == [["born"]]
    workers = [agent for agent in then if agent.startswith("scv")]
    assert [said[agent] for agent in workers] == [then[agent][-1:] for agent in workers]
    assert resumed["agents_started"] == game.result["agents_started"] + 1
    assert resumed["objectives"] == game.result["objectives"]


def test_beliefs_are_not_kept_past_a_changed_init_rule(game, tmp_path):
    bot = edited(game, tmp_path, boss=BOSS.replace("old(1)", "old(2)"))
    done = sc2eis("play", bot, *game.resume, "--keep-beliefs")
    assert (done.returncode, "boss.pl cannot keep its beliefs" in done.stderr) == (2, True)


@pytest.fixture(scope="module")
def edited_walkers(tmp_path_factory):
    """A GOAL bot, with the recording and the result of the one that it was."""
    folder = tmp_path_factory.mktemp("walkers")
    extra = WALKER.replace("insert(n(M))", "insert(n(M), spare(M))")
    bot, path = write_walkers(folder, extra), folder / "game.rec"
    original = play(bot, "--minutes", 0.6, "--record", path)
    return write_walkers(folder, WALKER.replace("print(Time-N)", "print(Time/N)")), path, original


def test_the_speed_is_of_what_was_played(game):
    first_line = sc2eis("play", game.bot, *game.resume, "--at", "0:31").stdout.splitlines()[0]
    seconds, speed = map(float, re.search(r"\((.*) s, (.*) times", first_line).groups())
    played = (game.result["game_loop"] - EVERY) / 22.4
    assert seconds * speed == pytest.approx(played, rel=0.3)


def test_an_edited_bot_lives_through_the_old_game(edited_walkers):
    bot, path, _ = edited_walkers
    done = sc2eis("play", bot, "--resume", path, "--at", "0:30", "--minutes", 0.5)
    assert "From     the game's start, because the bot has been edited" in done.stdout
    assert "7000/5" in done.stderr


def test_an_edited_goal_bot_keeps_what_it_still_has_a_use_for(edited_walkers):
    bot, path, original = edited_walkers
    resumed = play(bot, "--resume", path, "--keep-beliefs")
    said, then = lines_by_agent(resumed), lines_by_agent(original)
    assert said.pop("team") == [
        "warning: walker: the old beliefs of spare/1 are dropped, since it is no longer a belief"
    ]
    assert said.keys() == then.keys() - {"team"}
    # It wakes and enters Walk anew, with its count, its goal, its random numbers and its timer.
    assert said["walker"][:2] == [line.replace("(1,", "(17,") for line in then["walker"][-3:-1]]
    assert said["walker"][-1] == "35000/20"


def test_a_page_has_no_checkpoints(game):
    recording = Recording(game.recording)
    [checkpoint] = recording.inputs_and_checkpoints()[1]
    assert checkpoint.content[:40].encode() not in gzip.decompress(recording.for_page())
