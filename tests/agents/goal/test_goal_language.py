"""GOAL's cycle, modules, rules, queries and actions. Each case is one agent of a single game."""

import textwrap

import pytest
from driving import play
from goal_support import lines_by_agent, write_system

CASES = {}


def case(name, text, says, files=""):
    """Text is a main module's rules for one pass in the order linearall, or else whole files."""
    if "---" not in text:
        text = f"--- Main.mod2g\nexit=always. order=linearall. module Main {{\n{text}\n}}\n"
    CASES[name] = (textwrap.dedent(text) + textwrap.dedent(files), says)


COUNTER = """
    --- Init.mod2g
    module Init { if true then insert(n(0)). }
    --- Event.mod2g
    module Event { if bel(n(N), M is N + 1) then delete(n(N)) + insert(n(M)). }
"""

# Life and cycle.
case(
    "life_is_init_then_main_with_event_between_passes_then_shutdown",
    """
    --- Init.mod2g
    module Init { if true then print(init). if true then print(all_of_init). }
    --- Event.mod2g
    module Event { if true then print(event). }
    --- Main.mod2g
    module Main {
        if bel(again) then print(last) + exit-module + print(unreached).
        if true then insert(again) + print(first).
        if true then print(unreached).
    }
    --- Shutdown.mod2g
    module Shutdown { if true then print(shutdown). if true then print(all_of_it). }
    """,
    "init all_of_init first event last shutdown all_of_it",
)
case(
    "a_looping_module_spans_cycles_with_its_parameters_and_focus",
    """if true then Loop(3) + print(back).""",
    "3-0 3-1 3-2 back",
    COUNTER
    + """\
    --- Loop.mod2g
    exit=never. focus=new. order=linear.
    module Loop(Last) {
        if bel(n(Last)) then exit-module.
        if not(goal(kept)), bel(n(N)) then adopt(kept) + print(Last-N).
        if goal(kept), bel(n(N), N > 0) then print(Last-N).
    }
    """,
)
case(
    "the_event_module_has_the_focus_of_the_module_that_spans_cycles",
    "if true then adopt(outer) + Loop.",
    "inner",
    """
    --- Event.mod2g
    module Event { forall goal(G) do print(G) + insert(G). }
    --- Loop.mod2g
    exit=never. focus=new.
    module Loop { if bel(inner) then exit-module. if true then adopt(inner). }
    """,
)
case(
    "a_module_under_event_never_begins_a_cycle",
    """
    --- Event.mod2g
    module Event { if not(bel(n(_))) then insert(n(0)) + Count + print(counted). }
    --- Count.mod2g
    exit=noaction. module Count { if bel(n(N), N < 50, M is N + 1) then insert(not(n(N)), n(M)). }
    """,
    "counted",
)
case(
    "without_a_main_module_event_keeps_running",
    """
    --- Init.mod2g
    module Init { if true then insert(n(0)). }
    --- Event.mod2g
    module Event { if bel(n(N), N < 3, M is N + 1) then insert(not(n(N)), n(M)) + print(M). }
    """,
    "1 2 3",
)
SHUTDOWN = "--- Shutdown.mod2g\nmodule Shutdown { if true then print(ended). }\n"
case("an_error_ends_the_agent", "if bel(X is 1 / 0) then print(X).", "ended error", SHUTDOWN)
case(
    "a_free_variable_ends_the_agent", "if bel(X = f(_)) then insert(p(X)).", "ended error", SHUTDOWN
)
case(
    "a_limit_loses_only_that_cycle",
    """
    --- Main.mod2g
    module Main {
        if bel(tried) then print(alive) + exit-module.
        if true then { if true then insert(tried) + Forever. }
    }
    --- Forever.mod2g
    module Forever { if bel(repeat, fail) then print(never). }
    """,
    "error alive",
)

FOREVER = """\
    --- Forever.mod2g
    focus=new. order=linearall.
    module Forever { if true then adopt(left). if bel(repeat, fail) then print(a). }
"""
case(
    "a_limit_in_init_ends_the_agent",
    """
    --- Init.mod2g
    module Init { if true then print(init) + sleep(100) + Forever. }
    --- Main.mod2g
    module Main { if true then print(never). }
    """,
    "init ended error",
    textwrap.dedent(FOREVER) + SHUTDOWN,
)
case(
    "a_limit_after_a_sleep_is_not_met_again",
    """
    --- Main.mod2g
    module Main {
        if not(bel(tried)) then insert(tried) + sleep(300) + print(awake) + Forever.
        if not(goal(left)) then print(alive) + exit-module.
    }
    """,
    "awake error alive",
    FOREVER,
)
case("an_empty_main_module_ends", "--- Main.mod2g\nmodule Main { }\n", "ended", SHUTDOWN)

# Modules.
THREE = "if bel(member(X, [1, 2, 3])) then print(X). if true then print(b)."
for order, says in {"linear": "1", "linearall": "1 b"}.items():
    case(
        f"order_{order}",
        f"--- Main.mod2g\nexit=always. order={order}. module Main {{{THREE}}}",
        says,
    )
for order, outcomes in {
    "linearrandom": "[[1],[2]]",
    "linearallrandom": "[[1,b],[2,b]]",
    "random": "[[1],[2],[b]]",
    "randomall": "[[1,b],[2,b],[b,1],[b,2]]",
}.items():
    case(
        f"order_{order}",
        """forall bel(between(1, 60, I)) do Try(I).
        if bel(findall(L, (between(1, 60, I), findall(X, did(I, X), L)), All), sort(All, Set))
            then print(Set).""",
        outcomes,
        f"""
        --- Try.mod2g
        order={order}. module Try(I) {{
            if bel(member(X, [1, 2])) then insert(did(I, X)).
            if true then insert(did(I, b)).
        }}
        """,
    )
SUB = "--- Sub.mod2g\nmodule Sub { if true then print(a). if true then print(b). }\n"
case(
    "modules_and_blocks_inherit_the_order",
    "if true then Sub. if true then { if true then print(c). if true then print(d). }",
    "a b c d",
    SUB,
)
case(
    "main_is_linear_and_so_is_what_it_calls",
    "--- Main.mod2g\nexit=always. module Main { if true then Sub. if true then print(c). }\n",
    "a",
    SUB,
)
case(
    "exit_nogoals",
    "if true then adopt(n(2)) + Work + print(done).",
    "0 1 2 done",
    COUNTER + "    --- Work.mod2g\n    exit=nogoals. module Work { if bel(n(N)) then print(N). }\n",
)
case(
    "exit_noaction",
    "if true then Work + print(done).",
    "0 1 done",
    COUNTER
    + "    --- Work.mod2g\n    exit=noaction. module Work { if bel(n(N), N < 2) then print(N). }\n",
)
for focus, says in {
    "none": "[a(1),b,c,d] kept",
    "new": "[d] gone",
    "select": "[a(1),b,d] gone",
    "filter": "[a(1),d] gone",
}.items():
    case(
        f"focus_{focus}",
        """if true then adopt(a(1), b) + adopt(c).
        if goal(a(_)), not(goal(b, c)) then Focused.
        if goal(d) then print(kept).
        if not(goal(d)), goal(c) then print(gone).""",
        says,
        f"""
        --- Focused.mod2g
        focus={focus}. module Focused {{
            if self.goal(c) then adopt(d).
            listall Gs <- bel(member(G, [a(1), b, c, d])), this.goal(G) do print(Gs).
        }}
        """,
    )
case(
    "select_asks_the_whole_condition_of_each_goal",
    """if true then adopt(a(1), b) + adopt(a(1), c) + adopt(a(2)).
    forall goal(a(X)), not(goal(b)) do Focused(X).
    forall goal(a(1)) do Focused(any).""",
    "[1,c] 2 [any,b] [any,c]",
    """
    --- Focused.mod2g
    focus=select. order=linear. module Focused(X) {
        if bel(member(G, [b, c])), goal(G) then print([X, G]).
        if true then print(X).
    }
    """,
)
case(
    "filter_keeps_a_goal_that_is_believed_or_derived",
    "if true then adopt(p(1), p(2)) + insert(p(1)). if goal(p(1)), goal(k(2)) then Focused.",
    "both",
    """
    --- Focused.mod2g
    focus=filter. module Focused { if goal-a(p(1)), goal(k(2)) then print(both). }
    --- K.pl
    k(X) :- p(X).
    """,
)
case(
    "stated_goals_are_taken_unchecked_and_beliefs_may_have_rules",
    """
    --- Main.mod2g
    use B as beliefs. use G as goals. exit=always. order=linearall.
    module Main {
        if goal(p(1)), bel(twice(2)), not(bel(t(_))) then print(kept) + insert(twice(7)).
        if not(goal(p(1))), bel(twice(7)) then print(dropped).
    }
    --- B.pl
    :- dynamic t/1.
    p(1).
    twice(Y) :- p(X), Y is 2 * X.
    --- G.pl
    p(1).
    """,
    "kept dropped",
)
case(
    "exit_module_is_an_action_and_only_a_last_pass_counts",
    """
    --- Main.mod2g
    exit=always. module Main {
        if true then Until.
        if true then { if true then Leave. if true then print(never). }
        if true then print(never).
    }
    --- Until.mod2g
    exit=noaction. module Until { if not(bel(p)) then insert(p) + print(once). }
    --- Leave.mod2g
    module Leave { if bel(print(leaving)) then exit-module. }
    """,
    "once leaving",
)
case(
    "main_keeps_going_when_it_calls_itself",
    """
    --- Main.mod2g
    module Main {
        if bel(n(0)), not(bel(in)) then insert(in) + Main + print(back) + exit-module.
        if bel(n(N), N < 3) then print(N).
        if true then exit-module.
    }
    """,
    "0 1 2 back",
    COUNTER,
)
case(
    "knowledge_is_pooled",
    "if bel(twice(2, X)) then print(X).",
    "4",
    """
    --- Init.mod2g
    use Sums as knowledge. module Init { }
    --- Sums.pl
    twice(X, Y) :- Y is 2 * X.
    """,
)
case(
    "beliefs_and_goals_are_taken_on_at_every_entry",
    "forall bel(member(N, [1, 2])) do Enter(N).",
    "1 2",
    """
    --- Enter.mod2g
    use B as beliefs. use G as goals.
    module Enter(N) { if bel(p(a)), goal(q, r) then print(N) + delete(p(a)) + drop(q). }
    --- B.pl
    p(a).
    --- G.pl
    q, r.
    """,
)
case(
    "parameters_recursion_and_hidden_variables",
    "if bel(X = outer) then Down(2) + print(X).",
    "2-own 1-own outer",
    """
    --- Down.mod2g
    module Down(N) { if bel(N > 0, M is N - 1, X = own) then print(N-X) + Down(M). }
    """,
)
case(
    "macros",
    """
    --- Main.mod2g
    exit=always. order=linearall.
    define big(X) as bel(member(X, [1, 5, 7]), Y = 2), bel(X > Y).
    define never as bel(fail).
    module Main { forall big(Y), not(never) do print(Y). if not(big(1)) then print(small). }
    """,
    "5 7 small",
)
case(
    "solutions_differ_by_a_macros_own_variables",
    """
    --- Main.mod2g
    exit=always. order=linearall.
    define twice(X) as bel(X = a, member(Y, [1, 2])).
    module Main { forall twice(X) do print(X). listall L <- twice(X) do print(L). }
    """,
    "a a [a,a]",
)

# Rules.
ONLY_TWO = "--- A.act2g\ndefine two(X) as internal with pre{ X == 2 } post{ true }\n"
IDLE = "--- Idle.mod2g\nmodule Idle { if bel(fail) then print(never). }\n"
case(
    "forall_runs_on_a_snapshot_without_duplicates",
    """if true then insert(p(2), p(1)).
    forall bel(p(X), member(_, [a, b]), Y is X + 10) do insert(p(Y)) + print(X).""",
    "2 1",
)
case(
    "if_tries_solutions_until_one_acts",
    "if bel(between(1, 3, X)) then two(X) + print(X).",
    "2",
    ONLY_TWO,
)
case(
    "a_free_variable_does_no_harm_if_the_precondition_fails",
    "if bel(X = f(_)) then two(X). if true then print(alive).",
    "alive",
    ONLY_TWO,
)
case(
    "a_block_may_bind_what_its_rule_left_free",
    """if bel(not(member(X, []))) then {
        if bel(X = 1) then print(X).
        forall bel(member(X, [2, 3])) do print(X).
    }""",
    "1 2 3",
)
case(
    "listall",
    """listall L <- bel(member(X, [b, a, b])) do print(L).
    listall L <- bel(member(X-Y, [1-a, 2-b])) do print(L).
    listall L <- bel(member(X, [])) do print(L).
    listall L <- true do print(L).
    if bel(Y = 7) then { listall L <- bel(member(X, [1, 2]), X < Y) do print(L). }""",
    "[b,a] [[1,a],[2,b]] [] [[1,7],[2,7]]",
)
case(
    "a_combination_stops_at_a_failed_precondition_and_has_acted",
    """
    --- Main.mod2g
    exit=always. module Main {
        if true then two(1) + print(never).
        if true then Idle + print(a) + two(1) + print(never).
        if true then print(never).
    }
    """,
    "a",
    ONLY_TWO + IDLE,
)
case(
    "a_block_sees_outer_variables_and_acts_only_if_a_rule_of_it_does",
    """
    --- Main.mod2g
    exit=always. module Main {
        if true then { if bel(fail) then print(never). }
        if true then Idle.
        if bel(between(1, 3, X)) then { if bel(X > 1) then print(X). }
        if true then print(never).
    }
    """,
    "2",
    IDLE,
)

# Queries.
case(
    "a_goal_query_follows_from_one_goal_and_the_knowledge",
    """if true then adopt(on(a, b), on(b, c)) + adopt(on(c, d)) + insert(on(d, e)).
    listall L <- goal(above(a, X)) do print(L).
    if not(goal(on(d, e))) then print(no_beliefs).""",
    "[b,c] no_beliefs",
    """
    --- K.pl
    :- dynamic on/2.
    above(X, Y) :- on(X, Y).
    above(X, Z) :- on(X, Y), above(Y, Z).
    """,
)
case(
    "a_goal_and_goal_a",
    """if true then adopt(p(1), p(2)) + insert(p(1)).
    forall a-goal(p(X)) do print(open(X)).
    forall goal-a(p(X)) do print(achieved(X)).
    if a-goal(p(2), not(p(s(_)))) then print(never).""",
    "open(2) achieved(1) error",
)
case(
    "negation_binds_nothing",
    "if true then insert(p(1)). if not(bel(p(X), X > 1)), bel(X = 5) then print(X).",
    "5",
)
case(
    "selectors_address_models_of_other_agents",
    """if true then (ally).insert(p(1)) + (ally).adopt(p(2)) + insert(p(3)).
    forall (ally).bel(p(X)) do print(believes(X)).
    forall (ally).goal(p(X)) do print(wants(X)).
    if not(bel(p(1))), not(goal(p(2))), some.bel(p(3)), not(all.bel(p(3))) then print(private).
    if allother.bel(p(X)), (ally, foe).bel(p(X)), (Who).bel(p(3)), bel(Who \\= ally) then print(X).
    if true then (ally).insert(p(2)).
    if (ally).goal(p(2)) then print(kept).""",
    "believes(1) wants(2) private 1 kept",
)
case("text_is_an_atom", """if bel("a b" == 'a b', word("c")) then print("it's").""", "it's",
     '--- K.pl\nword(X) :- X == "c", atom(X).\n')  # fmt: skip

case("older_names", "if bel(sumlist([1, -4], S), abs(S, A)) then print(A).", "3")

# Actions.
case("print_takes_several_terms", "if bel(X = (c, d)) then print(a, b) + print(X).", "a b c,d")
case(
    "insert_and_delete_mirror_each_other_on_a_set",
    """if true then insert(p(1), p(2), p(1)) + insert(p(3), not(p(2)), not(p(3))).
    if bel(findall(X, p(X), L)) then print(L).
    if bel(F = p(1)) then delete(F, p(9), not(p(4))).
    if bel(findall(X, p(X), L)) then print(L).""",
    "[1,3] [3,4]",
)
case(
    "adopt_needs_a_goal_that_is_new_and_not_believed",
    """if true then insert(p(1)) + adopt(p(1)) + print(never).
    if true then adopt(p(2), p(3)) + print(adopted) + adopt(p(3)) + print(never).""",
    "adopted",
)
case(
    "goals_are_dropped_at_all_focus_levels",
    """if true then adopt(p(1), p(2)) + adopt(p(1), p(3)) + adopt(p(4)) + adopt(p(5)) + Inner.
    listall L <- goal(p(X)) do print(L).""",
    "[5]",
    "--- Inner.mod2g\nfocus=new. module Inner { if true then drop(p(1)) + insert(p(4)). }\n",
)
case(
    "a_percept_alone_never_drops_a_goal",
    """
    --- Init.mod2g
    module Init { if true then adopt(timer(t, 100)) + starttimer(t, 100, 100). }
    --- Event.mod2g
    module Event { if percept(timer(t, 100)), goal(timer(t, 100)) then print(kept). }
    """,
    "kept",
)
case(
    "endless_recursion_is_stopped",
    "if not(bel(tried)) then insert(tried) + Again. if true then print(alive).",
    "error alive",
    "--- Again.mod2g\nmodule Again { if true then Again + print(never). }\n",
)
case(
    "a_specification_uses_the_first_answer_and_inserts_its_post",
    """if true then insert(p(1), p(2)) + adopt(q(1)) + pick + move(1, 1).
    if bel(findall(X, p(X), Ps), findall(X, q(X), Qs)), not(goal(q(1))) then print(Ps-Qs).""",
    "[2]-[1,moved]",
    """
    --- A.act2g
    define pick as internal with pre{ p(X) } post{ not(p(X)), q(X) }
    define move(X, Y) with pre{ true } post{ q(moved) }
    """,
)
case(
    "exit_module_leaves_the_nearest_named_module_once_a_forall_is_through",
    "if true then Sub + print(back).",
    "a b back",
    """
    --- Sub.mod2g
    module Sub {
        if true then { forall bel(member(X, [a, b])) do { if true then print(X) + exit-module. } }
        if true then print(never).
    }
    """,
)
case(
    "log",
    "if true then insert(p(1)) + adopt(q) + log(hi) + log(bb) + log(gb) "
    "+ log(kb) + log(mb) + log(pb).",
    ["log: hi", "log bb: p(1)", "log gb: q", "log kb: k/0", "log mb: ", "log pb: "],
    "--- K.pl\nk.\n",
)
case(
    "sleep_blocks_for_game_time",
    "if true then starttimer(t, 100, 9000) + sleep(1000) + Wait.",
    "1200",
    "--- Wait.mod2g\nexit=never. "
    "module Wait { if percept(timer(t, T)) then print(T) + exit-module. }",
)
case(
    "timers_tick_restart_and_are_cancelled",
    """
    --- Init.mod2g
    module Init {
        if true then starttimer(a, 400, 1200) + starttimer(b, 100, 900) + starttimer(b, 1000, 1000)
            + starttimer(c, 500, 9000).
    }
    --- Event.mod2g
    module Event {
        forall percept(timer(Name, T)) do print(Name-T).
        if percept(timer(c, _)) then canceltimer(c).
    }
    """,
    "a-400 c-500 a-800 b-1000 a-1200",
)

# Messages.
case(
    "sender",
    """if true then (receiver).send(m(1)) + (receiver).send:(m(1)) + (receiver).send?(m(_))
        + ([receiver, member]).send!(m(2)) + (club).send(m(3)) + all.send(m(4))
        + allother.send(m(5)) + self.send(m(6)) + (nobody).send(m(7)) + Listen.""",
    "warning 4 6",
    """
    --- Init.mod2g
    module Init { if true then sleep(100). }
    --- Listen.mod2g
    exit=never. module Listen { forall self.sent(m(X)) do print(X). }
    """,
)
case(
    "receiver",
    """
    --- Event.mod2g
    module Event {
        listall L <- (Who).sent(m(X)) do print(L).
        if (sender).sent?(m(anything)) then print(asked).
        forall (_).sent!(m(X)) do print(told(X)).
        forall (_).sent(member(X, [4, 9]), m(X), m(1)) do print(both(X)).
        if (club).sent(_) then print(never).
    }
    """,
    "[[1,sender],[4,sender],[5,sender]] asked told(2) both(4)",
)
LISTENING = "--- Event.mod2g\nmodule Event { if (_).sent(m(3)) then print(heard). }\n"
for name, init, says in [
    ("member", "subscribe(other, club)", "heard"),
    ("leaver", "subscribe(club) + unsubscribe(club)", ""),
    ("club", "subscribe(other)", ""),  # a channel wins over an agent of its name
]:
    case(name, f"--- Init.mod2g\nmodule Init {{ if true then {init}. }}\n{LISTENING}", says)


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    agents = {name: text for name, (text, _) in CASES.items()}
    policy = f"launch {', '.join(CASES)}."
    result = play(write_system(tmp_path_factory.mktemp("goal"), agents, policy), frames=12)
    return lines_by_agent(result)


@pytest.mark.parametrize("name", CASES)
def test_an_agent_says_what_the_language_asks(said, name):
    lines = []
    for line in said.get(name, []):
        if level := next((w for w in ("error", "warning") if f": {w}: " in line), None):
            lines.append(level)
        elif not line.startswith("  "):
            lines.append(line)
    says = CASES[name][1]
    assert lines == (says.split() if isinstance(says, str) else says), said.get(name)
