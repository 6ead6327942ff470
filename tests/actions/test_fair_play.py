"""Fair play, judged by the requests that reach the game."""

import random
import re
from collections import Counter

import pytest
from arena_support import Arena
from driving import ROOT, play, sc2eis, write_bot
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from s2clientprotocol import sc2api_pb2 as api

from sc2eis.actions.dispatch import Dispatcher
from sc2eis.actions.fair_play import Limiter, limits_of
from sc2eis.actions.refusal import Refused
from sc2eis.arena.data import api_data
from sc2eis.connector.result import Pace
from sc2eis.ontology.fair_play import FAIR_PLAY, Limits
from sc2eis.proto.environment_pb2 import Settings
from sc2eis.proto.terms import ACTIONS, ActionTerm
from sc2eis.world.world import World

HUMAN = FAIR_PLAY["human"]
FIVE_SECONDS = 112  # loops
DATA = api_data.game_data(api.RequestData(ability_id=True, unit_type_id=True, upgrade_id=True))


class Side:
    """A connector's world, dispatcher and limiter, on a game without a socket."""

    def __init__(self, limits, race="Terran", **units):
        self.arena = arena = Arena(race=race, map_path="Empty128")
        for name, number in units.items():
            arena.create(name.upper(), arena.in_main(12, 12), number)
        self.world = World(DATA, arena.match.game_info(1), arena.response)
        self.dispatcher = Dispatcher(self.world, 0)
        self.limiter = Limiter(self.dispatcher, limits)
        self.sent, self.failed = [], []

    def all(self, atom):
        return [unit for unit in self.world.own.values() if unit.type.atom == atom]

    def order(self, unit, field, *arguments, queued=False):
        action = ActionTerm(ACTIONS[field], arguments, queued)
        self.limiter.perform(unit.id, action, action)

    def step(self, frames=1, loops=4):
        for _ in range(frames):
            self.failed += [(str(c.origin), why.reason) for c, why in self.limiter.release()]
            actions = self.dispatcher.request().actions
            self.sent += [(self.world.loop, action.action_raw.unit_command) for action in actions]
            results = self.arena.match.game.act(1, actions)
            failures = self.dispatcher.conclude(api.ResponseAction(result=results))
            self.arena.step(loops)
            failures += self.world.update(self.arena.response)
            self.failed += [(str(f.command.origin), f.game_error or "noEffect") for f in failures]

    def goals(self):
        points = [command.target_world_space_pos for _, command in self.sent]
        return [(int(point.x), int(point.y)) for point in points]


@settings(max_examples=25, deadline=None, derandomize=True, phases=[Phase.generate])
@given(
    limits=st.just(HUMAN) | st.builds(Limits, st.integers(4, 40), st.integers(0, 900)),
    units=st.integers(2, 24),
    restlessness=st.sampled_from([0.05, 0.5, 1]),
    places=st.sampled_from([2, 40]),
    seed=st.integers(0, 99),
)
def test_the_cap_and_the_delay_hold_and_no_unit_starves(limits, units, restlessness, places, seed):
    side, chance = Side(limits, marine=units), random.Random(seed)
    longest_frame = 12  # in real time frames come unevenly
    turns = -(-units // limits.action_rate)
    patience = limits.reaction_ms * 0.0224 + turns * (FIVE_SECONDS + longest_frame) + longest_frame
    chosen_at, waiting_since, served = {}, {}, 0
    for frame in range(100):
        loop, before = side.world.loop, len(side.sent)
        for unit in side.all("marine"):
            if chance.random() < restlessness:
                x, y = 14 + frame, 40 + chance.randrange(places)  # x tells the frame
                side.order(unit, "move", x, y)
                chosen_at[unit.tag, x, y] = loop
                waiting_since.setdefault(unit.tag, loop)
        side.step(loops=chance.choice([4, 4, 4, 7, longest_frame]))
        for (_, command), goal in zip(side.sent[before:], side.goals()[before:], strict=True):
            for tag in command.unit_tags:
                assert (loop - chosen_at[tag, *goal]) / 22.4 >= limits.reaction_ms / 1000
                served += 1
                later = [at for (t, x, _), at in chosen_at.items() if t == tag and x > goal[0]]
                waiting_since[tag] = loop
                if not later:
                    del waiting_since[tag]
        assert all(loop - since <= patience for since in waiting_since.values())
    loops = [loop for loop, _ in side.sent]
    assert all(
        last - first > FIVE_SECONDS
        for first, last in zip(loops, loops[limits.action_rate :], strict=False)
    )
    still_waiting = sum(map(len, side.world.ledger.waiting.values()))
    assert {reason for _, reason in side.failed} <= {"replaced"}
    assert served + len(side.failed) + still_waiting == len(chosen_at)


def test_identical_orders_are_one_action_that_every_unit_obeys():
    side = Side(Limits(1, 110), marine=40)
    for unit in side.all("marine"):
        side.order(unit, "attack_move", 60, 60)
    side.step(3)
    assert [len(command.unit_tags) for _, command in side.sent] == [40]
    assert {unit.shown_orders[0].point for unit in side.all("marine")} == {(60.5, 60.5)}


def test_purchases_are_not_merged_since_the_game_would_make_only_one():
    side = Side(HUMAN, commandcenter=1)
    side.arena.debug(game_state="all_resources")
    side.step()
    for hall in side.all("commandCenter"):
        side.order(hall, "train", "scv")
    side.step(3)
    assert [len(hall.shown_orders) for hall in side.all("commandCenter")] == [1, 1]
    assert (len(side.sent), side.failed) == (2, [])


def test_money_is_set_aside_for_as_long_as_a_purchase_waits():
    side = Side(Limits(0, 4000), commandcenter=1)
    for worker in side.all("scv"):
        side.order(worker, "stop")
    first, second = side.all("commandCenter")
    side.order(first, "train", "scv")
    for _ in range(24):
        assert side.world.funds.minerals == side.arena.common.minerals - 50 or first.shown_orders
        assert len(first.queue) == 1
        if side.world.funds.minerals < 50:
            with pytest.raises(Refused, match="noMinerals"):
                side.order(second, "train", "scv")
        side.step()
    assert (len(first.shown_orders), side.failed) == (1, [])
    assert side.world.funds.minerals == side.arena.common.minerals


def test_a_newer_errand_replaces_the_waiting_plan_and_frees_its_money():
    side = Side(Limits(1, 0))
    side.arena.debug(game_state="all_resources")
    worker, other, *_ = side.all("scv")
    side.order(other, "move", 1, 1)
    side.step()
    side.order(worker, "build", "supplyDepot")
    side.order(worker, "move", 30, 30, queued=True)
    side.step()
    assert side.world.ledger.held.minerals == 100
    side.order(worker, "move", 40, 40)
    side.order(worker, "move", 50, 50, queued=True)
    side.step(60)
    assert side.world.ledger.held.minerals == 0
    assert side.goals() == [(1, 1), (40, 40), (50, 50)]
    assert sorted(side.failed) == [
        ("build(supplyDepot)", "replaced"),
        ("queued(move(30,30))", "replaced"),
    ]


def test_what_waits_for_a_dead_unit_or_a_dead_target_is_not_sent():
    side = Side(Limits(0, 1000), marine=3)
    doomed, follower, leader = side.all("marine")
    side.order(doomed, "move", 5, 5)
    side.order(follower, "follow", leader.id)
    side.arena.match.game.debug(
        1, api.RequestDebug(debug=[{"kill_unit": {"tag": [doomed.tag, leader.tag]}}]).debug
    )
    side.step(8)
    assert (side.sent, side.world.ledger.waiting) == ([], {})
    assert side.failed == [(f"follow({leader.id})", "unknownTarget")]


def test_an_egg_can_be_cancelled_though_it_can_do_nothing_else():
    side = Side(HUMAN, "Zerg")
    (hatchery,) = side.all("hatchery")
    side.order(hatchery, "train", "drone")
    side.step(4)
    (egg,) = (larva for larva in side.all("larva") if larva.shell)
    side.order(hatchery, "cancel_unit", egg.id)
    side.step(4)
    assert (len(side.sent), side.failed, side.arena.all("EGG")) == (2, [], [])


def test_only_so_many_actions_of_a_unit_can_wait():
    side = Side(HUMAN)
    worker = side.all("scv")[0]
    for x in range(32):
        side.order(worker, "move", x, 5, queued=True)
    with pytest.raises(Refused, match="busy"):
        side.order(worker, "move", 50, 5, queued=True)
    side.order(worker, "move", 60, 5)
    side.step(2)
    assert side.goals() == [(60, 5)]


def test_rate_and_delay_take_the_place_of_the_named_limits():
    assert limits_of(Settings()) == (0, 0)
    assert limits_of(Settings(fair_play="human")) == (22, 110)
    assert limits_of(Settings(fair_play="human", action_rate=0)) == (0, 110)
    assert limits_of(Settings(reaction_ms=300)) == (0, 300)


def test_the_pace_is_that_of_the_game_and_of_its_busiest_five_seconds():
    pace = Pace()
    for loop, actions in [(0, 10), (108, 5), (112, 7), (600, 2)]:
        pace.note(loop, actions)
    assert (pace.mean(2 * 1344), pace.peak) == (12, 15 * 12)


def test_an_agent_can_tell_that_its_action_waits_or_was_replaced(tmp_path):
    bot = write_bot(
        tmp_path,
        """
        race = "terran"
        fair_play = "Human"
        [agents]
        scv = "restless.pl"
        """,
        restless="""
        event :- actionWaiting(move(_, _)), print(waiting).
        event :- actionFailed(move(_, _), Why), print(Why).
        act(move(X, Y)) :- self(X, _), random_between(20, 60, Y).
        """,
    )
    result = play(bot, "--against", "idle", frames=57)
    assert Counter(text for _, text in result["said"]).keys() >= {"waiting", "replaced"}
    assert (result["actions_sent"], result["apm_peak"], result["apm_mean"]) == (44, 264, 264)
    assert result["fair_play"] == {"action_rate": 22, "reaction_ms": 110}


def test_an_unknown_limit_is_a_located_mistake(tmp_path):
    bot = write_bot(tmp_path, 'race = "terran"\nfair_play = "humane"\n')
    done = sc2eis("check", bot)
    assert done.returncode == 2
    assert "mas.toml:2" in done.stderr
    assert "did you mean human?" in done.stderr


def test_the_manual_s_command_overrides_a_bot_s_own_limits(tmp_path):
    manual = (ROOT / "docs" / "fair-play.md").read_text(encoding="utf-8")
    options = re.search(r"sc2eis play \S+ (.*)", manual)[1].split()
    mas = 'race = "terran"\naction_rate = 999\n[agents]\nscv = "restless.pl"'
    bot = write_bot(
        tmp_path, mas, restless="act(move(X, Y)) :- self(X, _), random_between(20, 60, Y)."
    )
    summary = sc2eis("play", bot, *options, "--minutes", "0.1").stdout
    assert "264 at the peak (fair play: at most 22 in 5 s, each after 110 ms)" in summary
