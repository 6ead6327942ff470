"""Tracing costs what has changed, tells all of it, and decides nothing."""

import random

import pytest
from driving import write_bot
from goal_support import write_system
from lone_host import answers, manager_frames

MAS = 'race = "terran"\nmanagers = 1\n[agents]\nmanager = "boss.pl"'


def printed(reply):
    return [report.text for report in reply.reports if report.kind == report.PRINT]


def test_the_work_of_tracing_does_not_grow_with_the_beliefs(tmp_path):
    def work(beliefs):
        boss = f"""
            event :- gameTime(T), T < 1.7, between(1, {beliefs // 10}, N), insert(fact(T, N)).
            event :- gameTime(T), delete(fact(clock, _)), insert(fact(clock, T)).
        """
        bot = write_bot(tmp_path / str(beliefs), MAS, boss=boss)
        replies, inferences = zip(*answers(bot, manager_frames(16, tracing=1)), strict=True)
        told = [reply.trace.minds[0].bases["beliefs"] for reply in replies]
        assert sum(len(base.added) - len(base.deleted) for base in told) == beliefs + 1
        return inferences[-1]

    assert work(19_000) == work(10)


def test_the_work_that_is_told_is_that_of_every_frame(tmp_path):
    boss = """
        event :- every(1), numlist(1, 5000, Numbers), sum_list(Numbers, _).
        event :- gameTime(_), numlist(1, 500, _).
    """
    replies, inferences = zip(
        *answers(write_bot(tmp_path, MAS, boss=boss), manager_frames(29, tracing=1)), strict=True
    )
    traces = [reply.trace for reply in replies]
    assert sum(trace.work_frames for trace in traces) == 29
    agent = sum(trace.agent_work[1] for trace in traces)
    rare, frequent = (sum(t.rule_work[r.id] for t in traces) for r in traces[0].programs[0].rules)
    assert agent == pytest.approx(sum(inferences), rel=0.1)
    assert rare + frequent == pytest.approx(agent, rel=0.01)
    assert (rare / 6, frequent / 29) == pytest.approx((10_000, 500), rel=0.1)


@pytest.mark.parametrize("seed", range(3))
def test_the_changes_add_up_to_the_beliefs_and_goals(tmp_path, seed):
    chance = random.Random(seed)

    def step():
        x, y = chance.choices("123", k=2)
        change = chance.choice(
            [
                *(f"insert(p({x}, {y}))", f"assertz(p({x}, {y}))", f"asserta(p({x}, _))"),
                *(f"delete(p(_, {y}))", f"retract(p({x}, {y}))", f"retractall(p({x}, {y}))"),
                *(f"delete(q(_)), insert(q({x}))", f"adopt(p({x}, {y}))", f"drop(p({x}, _))"),
                *(f"F =.. [late, {x}], insert(F)", "F =.. [late, _], delete(F)"),
            ]
        )
        return f"ignore(\\+ \\+ ({change}))"

    boss = ":- dynamic p/2, q/1.\np(1, 1).\n"
    for frame in range(30):
        steps = ", ".join(step().replace("F", f"F{n}") for n in range(4))
        boss += f"event :- gameTime(T), round(T * 5.6) =:= {frame}, {steps}.\n"
    boss += """
        event :- member(F, [p(_, _), q(_), late(_)]), catch(F, _, fail), show(beliefs, F).
        event :- forall(goal(G), show(goals, G)).
        show(Base, F) :- term_variables(F, Vs), maplist(=('_'), Vs), print(Base-F).
    """
    told = set()
    for reply, _ in answers(write_bot(tmp_path, MAS, boss=boss), manager_frames(30, tracing=1)):
        for mind in reply.trace.minds:
            for name in ("beliefs", "goals"):
                deleted, added = (
                    {f"{name}-{fact.replace(' ', '')}" for fact in facts}
                    for facts in (mind.bases[name].deleted, mind.bases[name].added)
                )
                assert deleted <= told
                assert added.isdisjoint(told)
                told = told - deleted | added
        assert told == set("".join(printed(reply)).split())


def prolog_runaway(folder):
    boss = """
        :- dynamic n/1.
        n(0).
        event :- retract(n(N)), print(N).
        event :- member(X, [1, 2, 3]), insert(seen(X)), adopt(never(X)), delete(seen(_)).
        never(_) :- fail.
        act(train(scv)) :- fail.
        act([]) :- ( gameTime(0.0) -> Most = 3 ; Most = inf ), between(1, Most, N),
            insert(n(N)), M is N - 1, delete(n(M)), fail.
    """
    return write_bot(folder, MAS, boss=boss)


def goal_runaway(folder):
    files = """
        --- Main.mod2g
        order=linearall. module Main {
            forall bel(n(N)) do print(N) + delete(n(N)).
            if bel(warm) then Count(0, 9999).
            if not(bel(warm)) then print(0) + insert(warm) + Count(0, 3).
        }
        --- Count.mod2g
        module Count(N, Most) {
            if bel(N < Most, M is N + 1) then insert(n(M)) + delete(n(N)) + Count(M, Most).
        }
    """
    return write_system(folder, {"boss": files}, "when type = manager launch boss.")


@pytest.mark.parametrize("write", [prolog_runaway, goal_runaway])
def test_a_cycle_meets_its_limit_at_the_same_point_traced_or_not(tmp_path, write):
    """Their first cycles are short, since a predicate's very first call counts twice."""
    bot = write(tmp_path)
    plain, traced = (
        [printed(reply) for reply, _ in answers(bot, manager_frames(9, tracing=tracing))]
        for tracing in (0, 1)
    )
    assert plain == traced
    assert all(int(texts[0].split()[0]) > 500 for texts in plain[2:])
