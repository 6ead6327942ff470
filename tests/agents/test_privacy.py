"""All agents share one thread, and none can tell what another does with its own mind."""

import random

import pytest
from driving import write_bot
from lone_host import answers, manager_frames

MANAGERS = ["a", "b", "c", "d"]
MAS = f'race = "terran"\nmanagers = {MANAGERS}\n[agents]\nmanager = "mind.pl"'
FRAMES = 12
MIND = """
:- dynamic fact/1.
:- table closure/1.
fact(initial).
closure(X) :- fact(X).
closure(twice(X)) :- fact(X).

event :- self(Me, _), gameTime(Now), Frame is round(Now * 5.6), step(Me, Frame, Step), do(Step).
event :-
    findall(X, closure(X), Unsorted), msort(Unsorted, Facts), findall(G, goal(G), Goals),
    findall(T, timerRunning(T), Timers),
    Late =.. [late, Y], catch(findall(Y, Late, Lates), _, Lates = unknown),
    print(Facts-Goals-Timers-Lates).

do(insert(N)) :- insert(fact(N)).
do(delete(N)) :- delete(fact(N)).
do(rule(N)) :- assertz((fact(derived(N)) :- true, true)).
do(late(N)) :- Fact =.. [late, N], insert(Fact).
do(adopt(N)) :- adopt(fact(N)).
do(timer(N)) :- startTimer(N, 0.3 * N).
do(draw(N)) :- forall(between(1, N, _), ( random(X), print(X) )).
do(fail(_)) :- random(X), print(X), throw(oops).
"""
STEPS = ["insert", "delete", "rule", "late", "adopt", "timer", "draw", "fail"]


def lines(folder, steps, frames):
    """What each entity prints, frame by frame."""
    facts = "".join(f"step({entity}, {frame}, {step}).\n" for entity, frame, step in steps)
    said = {}
    for reply, _ in answers(write_bot(folder, MAS, mind=MIND + facts), frames):
        for report in reply.reports:
            if report.kind == report.PRINT:
                said.setdefault(report.entity, []).append(report.text)
    return said


@pytest.mark.parametrize("seed", range(3))
def test_an_agent_behaves_alike_whatever_the_others_believe_time_table_or_draw(tmp_path, seed):
    chance = random.Random(seed)
    frames = manager_frames(FRAMES, MANAGERS)
    # The last is born after the first has gone, and so may get what that has left behind.
    frames[6].deleted.append(1)
    frames[7].entities.add(id=5, name="e", type="e", kinds=["e", "manager", "*"])
    frames[7].columns = "[local(self,[1,2],[5],[[5],[e]],[])]"
    steps = [
        (entity, frame, f"{chance.choice(STEPS)}({chance.randint(1, 4)})")
        for entity in range(1, 6)
        for frame in range(FRAMES)
        for _ in range(2)
    ]
    together = lines(tmp_path / "all", steps, frames)
    for group in [(2, 5), (3, 1)]:
        apart = lines(tmp_path / str(group[0]), [s for s in steps if s[0] in group], frames)
        assert [apart[entity] for entity in group] == [together[entity] for entity in group]
    assert len({text for each in together.values() for text in each}) > 2 * FRAMES


def test_arithmetic_that_draws_by_surprise_gets_nobodys_numbers(tmp_path):
    mas = 'race = "terran"\nmanagers = ["a", "b"]\nagents = { a = "a.pl", b = "b.pl" }'
    spy = "event :- atom_to_term('random(1000000)', Draw, _), X is Draw, print(X)."

    def printed(owner):
        bot = write_bot(tmp_path / str(len(owner)), mas, a=owner, b=spy)
        replies = [reply for reply, _ in answers(bot, manager_frames(1, ["a", "b"]))]
        return [report.text for report in replies[0].reports if report.entity == 2]

    assert printed("event :- random(_).") == printed("event :- random(_), random(_).") != []


def test_what_others_keep_on_the_stack_takes_nothing_from_an_agents_allowance(tmp_path):
    hoarders = [f"hoarder{n}" for n in range(40)]
    managers = [*hoarders, "needy"]
    mas = f'race = "terran"\nmanagers = {managers}\n'
    mas += 'agents = { manager = "hoarder.pl", needy = "needy.pl" }'
    needy = "event :- gameTime(_), length(List, 330000), is_list(List), print(fits)."
    frames = manager_frames(6, managers)
    for entity in frames[0].entities[:-1]:
        entity.suspended = True
    for frame in frames:
        for _ in range(3):
            frame.messages.add(address="manager", content=str(list(range(2000))))
    bot = write_bot(tmp_path, mas, hoarder="event.", needy=needy)
    texts = [report.text for reply, _ in answers(bot, frames) for report in reply.reports]
    assert texts == ["fits\n"] * 6
