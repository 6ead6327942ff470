"""Traces of minds, and inquiries, from real agents on the arena."""

import pytest
from driving import play, write_bot
from goal_support import write_system
from onlooker import Onlooker, looking_at

from sc2eis.client import ClientError
from sc2eis.proto.minds_pb2 import Inquiry

MAS = """
race = "terran"
agents = { commandCenter = "base.pl" }
percepts = { commandCenter = ["resources", "count"] }
"""
BASE = """
:- dynamic mood/1, seen/1.
mood('a <b> c').
init :- subscribe(news), adopt(rich).
event :- gameTime(Now), Now > 0.1,
    delete(mood(_)), insert(mood(calm)).
act(morph(orbitalCommand)).
act(train(scv)) :-
    count(scv, N),
    resources(Minerals, _, _, _), Minerals > 4000 + N.
act(train(Type)) :- member(Type, [scv]).
"""


def test_a_trace_gives_rules_bindings_and_bases(tmp_path):
    with looking_at(write_bot(tmp_path, MAS, base=BASE)) as onlooker:
        assert onlooker.program.files == {"base.pl": BASE.lstrip()}
        assert [(r.line, r.last_line) for r in onlooker.program.rules] == [
            (3, 3), (4, 5), (6, 6), (7, 9), (10, 10)
        ]  # fmt: skip
        assert onlooker.fired == [
            (3, [], "", ""),
            (6, [], "morph(orbitalCommand)", "prerequisite(barracks)"),
            (10, ["Type = scv"], "train(scv)", ""),
        ]
        percepts = onlooker.bases["percepts"]
        assert percepts > {f"self({onlooker.entity}, commandCenter)", "queueSize(0)"}
        assert onlooker.bases == {
            "beliefs": {"mood('a <b> c')"},
            "goals": {"rich"},
            "channels": {"news"},
            "percepts": percepts,
        }
        work = onlooker.trace.rule_work
        assert set(work) == set(onlooker.lines)
        assert 0 < sum(work.values()) <= onlooker.trace.agent_work[onlooker.entity]
        onlooker.step()
        assert onlooker.bases["beliefs"] == {"mood(calm)"}
        assert onlooker.fired[-1] == (10, ["Type = scv"], "train(scv)", "busy")

        late = Onlooker(onlooker.environment)
        next(onlooker.scenes)
        late.step()
        assert late.bases == onlooker.bases


def test_inquiries_are_answered_and_change_nothing(tmp_path):
    bot = write_bot(tmp_path, MAS, base=BASE)
    with looking_at(bot) as onlooker:
        onlooker.step()
        assert onlooker.ask("mood(M), count(scv, N)").lines == ["M = calm, N = 13"]
        assert onlooker.ask("mood(calm).").lines == ["true"]
        assert onlooker.ask("mood(wild)").lines == ["false"]
        assert onlooker.ask("between(1, 20, N)").lines[19:] == ["N = 20"]
        assert onlooker.ask("between(1, inf, N)").lines[20:] == ["and more: these are the first 20"]
        assert onlooker.ask("numlist(0, 199, L)").lines == [f"L = {[*range(200)]}"]
        assert onlooker.ask("L = [a|L]").lines[0].endswith("(too large to show whole)")
        changes = "insert(seen(1)), delete(mood(_)), reserve(scv), send(all, hi), print(hi)"
        assert onlooker.ask(changes).lines == ["true"]
        assert onlooker.ask("mood(M), \\+ seen(_)").lines == ["M = calm"]
        for query, complaint in {
            "shell(ls)": "not allowed",
            "repeat, fail": "inferences",
            "mood(": "Syntax error",
            "mod(M)": "unknown predicate",
        }.items():
            insight = onlooker.ask(query)
            assert (insight.failed, complaint in insight.lines[0]) == (True, True), insight

        poor = onlooker.why_not(7)
        assert (poor.goal, poor.line) == ("0>4000+13", 9)
        assert poor.lines[1] == "with N = 13, Minerals = 0"
        assert "train(scv) is skipped: busy" in onlooker.why_not(10).lines[0]
        assert onlooker.why_not(4).lines == ["All its goals hold.", "It fired in the last cycle."]
        with pytest.raises(ClientError, match="no host answers"):
            onlooker.environment.inspect(Inquiry(entity=9999, query="true"))
        assert onlooker.finish()["digest"] == play(bot, "--minutes", "0.1")["digest"]


def test_a_query_sees_percepts_and_arguments_that_no_rule_reads(tmp_path):
    mas = MAS.replace('"count"', '"count", "own"')
    base = "act(train(scv)) :- own(_, _, _, _), count(_, _)."
    with looking_at(write_bot(tmp_path, mas, base=base)) as onlooker:
        query = f"own({onlooker.entity}, Type, _X, _), integer(_X), count(scv, N)"
        (line,) = onlooker.ask(query).lines
        assert line.startswith("Type = commandCenter")
        assert line.endswith("N = 13"), "the choice of this round counts"
        assert onlooker.ask("status(Health, _, _, _, _, _, _, _)").lines == ["Health = 1500"]
        assert onlooker.ask("status(health: Health)").lines == ["Health = 1500"]
        assert "its names are type, n" in " ".join(onlooker.ask("count(kind: scv)").lines)
        assert onlooker.ask("condition(C), queueSize(N)").lines == ["C = idle, N = 0"]
        assert onlooker.ask("queuedOrder(_, _, _, _, _)").lines == ["false"]
        onlooker.step()
        assert onlooker.ask("queueSize(N)").lines == ["N = 1"]


def quiet_prolog_bot(folder):
    mas = """
        race = "terran"
        managers = ["boss"]
        agents = { commandCenter = "base.pl", boss = "boss.pl" }
    """
    base = "act(train(scv)) :- numlist(1, 5000, Numbers), sum_list(Numbers, 0)."
    boss = "event :- gameTime(Now), Now > 1.9, Now < 2, send(commandCenter, go)."
    return write_bot(folder, mas, base=base, boss=boss)


def quiet_goal_bot(folder):
    base = "module Main { if bel(numlist(1, 5000, Numbers), sum_list(Numbers, 0)) then print(a). }"
    boss = "module Init { if true then sleep(1900) + (base).send(go). }"
    agents = {"base": f"--- Main.mod2g\n{base}", "boss": f"--- Init.mod2g\n{boss}"}
    return write_system(folder, agents, "launch boss. when type=terranCommandCenter launch base.")


@pytest.mark.parametrize(("write", "cycles"), [(quiet_prolog_bot, 2), (quiet_goal_bot, 5)])
def test_a_quiet_agent_sleeps_until_it_has_news(tmp_path, write, cycles):
    """A GOAL agent needs a cycle or two more to see that its news is over."""
    work = []
    with looking_at(write(tmp_path)) as onlooker:
        base = onlooker.entity
        for _ in range(18):
            if onlooker.trace.agent_work:
                work.append(onlooker.trace.agent_work[base])
            onlooker.step()
    assert work[0] > 10_000
    assert round(sum(work) / work[0]) == cycles


def test_a_goal_agent_is_traced_and_answers_in_goal(tmp_path):
    agent = """
        --- Main.mod2g
        module Main {
            if (boss).sent!(make(Type)) then train(Type).
            if not(bel(busy)) then adopt(rich) + Spend('Terran SCV').
        }
        --- Spend.mod2g
        module Spend(Type) {
            if bel(member(N, [2, 3])) then {
                if bel(N > 5) then print(N).
                if bel(member(M, [1, 7]), !), percept(self(_, _), M > N, true) then print(M).
                if bel(member(M, [1, 7]), !, M > N, true) then print(M).
                if true then insert(busy) + train(Type).
                if true then rest(Type).
            }
        }
        --- A.act2g
        define train(Type) with pre{ true } post{ true }
        define rest(Type) as internal with pre{ not(busy) } post{ true }
    """
    mas = write_system(tmp_path, {"base": agent}, "when type = terranCommandCenter launch base.")
    with looking_at(mas) as onlooker:
        assert onlooker.program.name == "base"
        assert onlooker.fired[0] == (6, ["Type = 'Terran SCV'", "N = 2"], "train('Terran SCV')", "")
        assert (onlooker.bases["beliefs"], onlooker.bases["goals"]) == ({"busy"}, {"rich"})
        assert onlooker.ask("a-goal(rich), percept(self(_, T))").lines == [
            "T = 'Terran Command Center'"
        ]
        assert onlooker.ask("goal(G)").lines == onlooker.ask("a-goal(G)").lines == ["G = rich"]
        assert onlooker.ask("percept(self(_, 'Zerg Drone')), sent(hi)").lines == ["false"]
        assert onlooker.ask("busy").lines == ["true"]
        assert "not defined" in onlooker.ask("bel(bussy)").lines[0]
        assert "never closed" in onlooker.ask("bel(busy").lines[0]
        rules = {(rule.file, rule.line): rule.id for rule in onlooker.program.rules}
        reasons = [
            onlooker.environment.inspect(Inquiry(entity=onlooker.entity, why_not=rules[place])).goal
            for place in [("base/Main.mod2g", line) for line in (2, 3)]
            + [("base/Spend.mod2g", line) for line in (3, 4, 5, 7)]
        ]
        assert reasons == [
            "(boss).sent!(make(Type))",
            "not(bel(busy))",
            "bel(2>5)",
            "percept(1>2)",
            "bel(1>2)",
            "precondition(rest('Terran SCV'))",
        ]
        assert [onlooker.why_not(line, "Spend").lines[-1] for line in (6, 7)] == [
            "It fired in the last cycle.",
            "The last cycle did not try it: the rule at base/Spend.mod2g:6 fired first.",
        ]
        onlooker.step()
        assert onlooker.why_not(2, "Spend").lines[-1].endswith("its module did not run.")


def test_the_percepts_of_a_goal_agent_are_those_that_it_perceives(tmp_path):
    agent = "--- Main.mod2g\nmodule Main { if percept(friendly(_, _)) then print(a). }"
    launch = "when type = zergHatchery launch base."
    settings = "own_race=zerg, percepts=[[zergHatchery, friendly, resources, count, mineralField]]"
    mas = write_system(tmp_path, {"base": agent}, launch, settings)
    with looking_at(mas) as onlooker:
        names = onlooker.bases["subscriptions"]
        shown = onlooker.bases["percepts"].union(*(onlooker.globals[name] for name in names))
        assert shown > {
            f"self({onlooker.entity}, 'Zerg Hatchery')  % sent once",
            "resources(50, 0, 24, 28)  % sent on change",
            "queueSize(3)  % sent on change",
            "count('Zerg Drone', 12)",
        }
        facts = {fact.partition("  %")[0] for fact in shown}
        for fact in facts:
            assert onlooker.ask(f"percept({fact})").lines == ["true"], fact
        onlooker.step()
        assert "resources(50, 0, 24, 28)  % sent on change" in onlooker.globals["resources"]
        assert onlooker.ask("percept(self(_, _))").lines == ["false"], "as its remark says"
