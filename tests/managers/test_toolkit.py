"""The blackboard, sensors, views, utilities and auctions, with one host and with two."""

import re

import pytest
from driving import agents, driving, play, result_of, served, write_bot
from s2clientprotocol import error_pb2, raw_pb2
from scripted import ScriptedGame

from sc2eis.proto import percepts_pb2 as see

BOSS = """
    :- use_module(library(auctioneer)).
    init :- offer(train(marine), commandCenter), offer(train(marine), commandCenter).
    event :- outcome(Task, Outcome), print(Task-Outcome).
"""
# The command centre with the higher x bids more.
HALL = """
    :- use_module(library(bidder)).
    bid(_, _, X) :- position(X, _).
    delegate(_, barracks).
"""
# A barracks bids its health to the command centre beside it, and not at all with a health of 1.
BARRACKS = """
    :- use_module(library(bidder)).
    bid(_, Hall, Health) :-
        status(Health, _, _, _, _, X, _, _), Health > 1, own(Hall, _, HallX, _), abs(X - HallX) < 9.
    perform(Task, Task).
"""


@pytest.fixture
def game():
    game = ScriptedGame()
    game.player.minerals = 500
    return game


@pytest.fixture(params=[1, 2], ids=["one host", "two hosts"])
def run(request, game, tmp_path):
    """With two hosts, `boss` and `barracks` are on one and the other programs on the other."""

    def run(frames, percepts='"*" = ["own", "died", "gameframe"]', **programs):
        managers = [name for name in programs if name.startswith("boss")]
        keys = "\n".join(f'{kind} = "{kind}.pl"' for kind in programs)
        mas = f'race = "terran"\nmanagers = {managers}\n[agents]\n{keys}\n[percepts]\n{percepts}'
        bot = write_bot(tmp_path, mas, **programs)
        with game.serving() as url:
            if request.param == 1:
                result = play(bot, "--game", url, frames=frames)
                errors = result["stderr"]
            else:
                result, errors = play_on_two_hosts(bot, url, frames, programs)
        assert result["agent_errors"] == 0, errors
        return re.findall(r"(?m)^\[\d+:\d+ \w+\] (.*)$", errors)

    return run


def play_on_two_hosts(bot, url, frames, kinds):
    with served(bot, "--game", url, "--hosts", 2, "--minutes", (frames - 1) / 336) as server:
        first, second = (
            [f"--only={kind}" for kind in kinds if (kind in ("boss", "barracks")) == is_first]
            for is_first in (True, False)
        )
        with (
            agents(bot, server, "--name=a", *first) as one,
            agents(bot, server, "--name=b", *second) as other,
        ):
            return result_of(server), one.communicate()[1] + other.communicate()[1]


def at(game, loop, change):
    before = game.on_step

    def on_step():
        before()
        if game.observation.game_loop == loop:
            change()

    game.on_step = on_step


def two_bases(game, *healths):
    """Gives the eastern command centre, and barracks: the last at the western one."""
    hall = game.add("CommandCenter", 60.5, 100.5, radius=2.75)
    places = [(62.5, 105.5), (62.5, 110.5), (35.5, 130.5)]
    barracks = [game.add("Barracks", *p, health=h) for p, h in zip(places, healths, strict=True)]
    game.on_step = game.obey
    return hall, barracks


def trained_at(game):
    return [tag for command in game.commands() for tag in command.unit_tags]


def test_a_post_expires_after_its_time_to_live_unless_it_is_renewed(run):
    boss = """
        init :- post(brief, x, 0.5), post(renewed, x, 0.5), post(lasting, x, 0.5), post(lasting, y).
        event :- gameframe(8), post(renewed, x, 0.5).
    """
    reader = "event :- findall(Key, posted(Key, _), Keys), msort(Keys, Sorted), print(Sorted)."
    all_three, two = "[brief,lasting,renewed]", "[lasting,renewed]"
    assert run(7, boss=boss, commandCenter=reader) == [
        "[]",
        all_three,
        all_three,
        two,
        two,
        "[lasting]",
        "[lasting]",
    ]


def test_of_two_takers_in_one_frame_exactly_one_gets_the_entry(run):
    taker = """
        event :- posted(job, _), take(job), take(nothing).
        event :- taken(Key, Value), self(_, Type), print(Type-Key-Value).
        event :- received(_, _), print(mail).
    """
    lines = run(5, boss="init :- post(job, dig(1)).\n" + taker, boss2=taker, commandCenter=taker)
    assert lines == ["boss-job-dig(1)"]


@pytest.mark.parametrize(
    ("healths", "winner"),
    [((50, 90, 99), 1), ((70, 70, 99), 0), ((1, 1, 5), 2)],
    ids=["highest bid", "tie", "veto of a whole base"],
)
def test_a_task_goes_down_two_levels_and_is_done_once(game, run, healths, winner):
    _, barracks = two_bases(game, *healths)
    assert run(30, boss=BOSS, commandCenter=HALL, barracks=BARRACKS) == ["train(marine)-done"]
    assert trained_at(game) == [barracks[winner].tag]


def test_a_task_that_all_veto_ends_undone(game, run):
    two_bases(game, 1, 1, 1)
    assert run(30, boss=BOSS, commandCenter=HALL, barracks=BARRACKS) == ["train(marine)-nobody"]
    assert not game.commands()


# The hall is called at loop 4 and awarded at 12. Barracks bid at 16, and the winner acts at 24.
@pytest.mark.parametrize(
    ("victim", "loop", "trainers"),
    [
        ("winner", 20, [0]),
        ("winner", 28, [1, 0]),
        ("hall", 8, [2]),
        ("hall", 16, [2]),
        ("hall", 24, [1]),
    ],
    ids=[
        "bidder",
        "winner that has acted",
        "bidding hall",
        "auctioneer",
        "auctioneer that has awarded",
    ],
)
def test_a_death_has_the_task_offered_again_and_never_twice(game, run, victim, loop, trainers):
    hall, barracks = two_bases(game, 50, 90, 99)
    tags = [each.tag for each in barracks]
    at(game, loop, lambda: game.remove(hall if victim == "hall" else barracks[1], reported=True))
    assert run(60, boss=BOSS, commandCenter=HALL, barracks=BARRACKS) == ["train(marine)-done"]
    assert trained_at(game) == [tags[index] for index in trainers]


def test_a_winner_that_fails_is_barred_from_the_next_attempt(game, run):
    _, barracks = two_bases(game, 50, 90, 99)
    best = barracks[1].tag
    game.result_of = lambda command: (
        error_pb2.Error if best in command.unit_tags else error_pb2.Success
    )
    assert run(40, boss=BOSS, commandCenter=HALL, barracks=BARRACKS) == ["train(marine)-done"]
    assert trained_at(game) == [best, barracks[0].tag]


def test_a_winner_that_dies_while_underway_is_replaced(game, run):
    _, barracks = two_bases(game, 50, 90, 99)
    tags = [each.tag for each in barracks]
    at(game, 200, lambda: game.remove(barracks[1], reported=True))
    lasting = BARRACKS + "    underway(_) :- gameframe(Loop), Loop < 300."
    assert run(80, boss=BOSS, commandCenter=HALL, barracks=lasting) == ["train(marine)-done"]
    assert trained_at(game) == [tags[1], tags[0]]


@pytest.mark.parametrize(
    ("minerals", "bought"),
    [(399, []), (400, [318]), (450, [318, 524])],
    ids=["saving", "the best", "and the next with what is left"],
)
def test_the_planner_passes_over_what_cannot_be_done_and_saves_for_the_best(
    game, run, minerals, bought
):
    boss = """
        :- use_module(library(planner)).
        commandAgents(all).
        utility(build(barracks), 1).
        utility(dance, 0.9).
        utility(train(scv), 0.2) :- count(scv, 12).
        utility(expand, 0.5) :- count(commandCenter, 1).
        buys(expand, commandCenter).
    """
    base = ":- use_module(library(bidder)).\nbid(train(_), _, 1).\nperform(Task, Task)."
    scv = """
        :- use_module(library(bidder)).
        bid(expand, _, 1).
        perform(expand, build(commandCenter)).
    """
    game.player.minerals = minerals
    percepts = 'boss = ["resources", "count", "enemy", "killed", "died", "own", "researched"]'
    run(8, percepts, boss=boss, commandCenter=base, scv=scv)
    assert [command.ability_id for command in game.commands()] == bought


def test_views_and_curves(game, tmp_path):
    game.reveal()
    lings = [game.add("Zergling", 60, 100 + n, raw_pb2.Enemy) for n in range(3)]
    game.add("Lair", 70.5, 100.5, raw_pb2.Enemy), game.add("OrbitalCommand", 80.5, 100.5)
    at(game, 4, lambda: [game.remove(lings[2], reported=True), game.remove(lings[1])])
    boss = """
        :- use_module(library(utilities)).
        cap(minerals, 400).
        cap(enemy(army), 8).
        cap(luck, 10).
        figure(luck, 5).
        utility(a, 0.2).
        utility(b, Score) :- weigh([0.8, luck:power(2), minerals:linear], Score).
        utility(c, 0).
        utility(d, Score) :- weigh([enemy(army):falling(linear)], Score).
        show(View, Figures) :- maplist(View, Figures, Values), print(Values).
        event :- gameframe(8),
            show(raw, [minerals, supplyFree, own(scv), expansions, enemy(zergling), enemyBases]),
            show(normalised, [minerals, enemy(army), luck]),
            show([C, Y]>>curve(C, 0.5, Y), [logistic(0.5, 9), step(0.6), falling(power(3))]),
            ranked(Tasks), print(Tasks).
    """
    mas = 'race = "terran"\nmanagers = ["boss"]\n[agents]\nboss = "boss.pl"\n[percepts]\n'
    mas += 'boss = ["resources", "count", "enemy", "killed", "gameframe"]'
    with game.serving() as url:
        result = play(write_bot(tmp_path, mas, boss=boss), "--game", url, frames=3)
    assert [text for _, text in result["said"]] == [
        "[500,3,12,1,2,1]",
        "[1,0.25,0.5]",
        "[0.5,0,0.875]",
        "[d,a,b]",
    ]


def test_sensors_tell_of_each_event_once(game):
    sensors = (
        see.TrainingStarted,
        see.TrainingFinished,
        see.ConstructionFinished,
        see.Damaged,
        see.Died,
    )
    base, larva = game.one("CommandCenter"), game.add("Larva", 50, 120)
    depot = game.add("SupplyDepot", 40, 132, build_progress=0.9)
    names = ("trainingStarted", "trainingFinished", "constructionFinished", "damaged", "died")
    with driving(game, *names) as driver:

        def sensed():
            return {sensor: rows for sensor in sensors if (rows := driver.rows(sensor))}

        def after_a_frame():
            driver.step()
            return sensed()

        assert sensed() == {}
        hall = driver.entity(base).id
        game.order(base, "CommandCenterTrain/0", progress=0.01)
        base.orders.add(ability_id=524)
        assert after_a_frame() == {see.TrainingStarted: [(hall, "scv")]}
        base.orders[0].progress, base.health = 0.99, base.health - 7
        assert after_a_frame() == {see.Damaged: [(hall, 7)]}
        game.order(base, "CommandCenterTrain/0", progress=0.01)
        scv, depot.build_progress = game.add("SCV"), 1
        assert after_a_frame() == {
            see.TrainingStarted: [(hall, "scv")],
            see.TrainingFinished: [(driver.entity(scv).id, "scv")],
            see.ConstructionFinished: [(driver.entity(depot).id, "supplyDepot")],
        }
        larva.unit_type, victim = game.type_id("Egg"), driver.entity(scv).id
        game.remove(scv, reported=True)
        assert after_a_frame() == {see.Died: [(victim, "scv")]}
        game.remove(larva, reported=True), game.add("Drone", 50, 120)
        assert after_a_frame().keys() == {see.TrainingFinished}
        assert after_a_frame() == {}
