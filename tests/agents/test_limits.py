"""Whatever a program does, the match is played out or refused at load, with a clear report."""

import re

import pytest
from driving import play, sc2eis, write_bot

GOOD = "init :- insert(secret(42)).\nevent :- secret(X), \\+ secret(0), print(X)."
FRAMES = 12

RUNAWAYS = {
    "recursion": ("event :- loop.\nloop :- loop.", "inferences"),
    "growing recursion": (
        "event :- grow([]).\ngrow(L) :- length(M, 999), grow([M|L]), L = [].",
        "stack",
    ),
    "failure loop": ("event :- repeat, fail.", "inferences"),
    "catch-all": ("event :- repeat, catch((repeat, fail), _, true), fail.", "inferences"),
    "giant number": ("event :- X is 9 ** (9 ** 9), X > 0.", "stack"),
    "giant list": ("event :- length(_, 1000000000).", "stack"),
    "atom doubling": ("event :- twice(a).\ntwice(A) :- atom_concat(A, A, B), twice(B).", "parts"),
    "wide format": ('event :- format("~999999999c", [120]).', "directive"),
    "cyclic belief": ("event :- X = f(X), insert(p(X)).", "parts"),
    "cyclic print": ("event :- X = [a|X], print(X).", "parts"),
    "cyclic action": ("act(X) :- X = [stop|X].", "parts"),
    "cyclic goal": ("event :- X = (true, X), call(X).", "inferences"),
    "cyclic ball": ("event :- X = f(X), throw(X).", "nothing caught"),
    "shared term": (
        "event :- numlist(1, 60, L), foldl([_, T, f(T, T)]>>true, L, a, X), send(all, X).",
        "parts",
    ),
    "endless asserts": ("event :- between(1, 2500, N), assertz(p(N)), fail.", "beliefs"),
    "message storm": ("event :- repeat, send(all, hello), fail.", "messages"),
    "output flood": ("event :- repeat, print('flood flood flood flood'), fail.", "output"),
    "tabled recursion": (":- table n/1.\nevent :- n(-1).\nn(X) :- Y is X - 1, n(Y).", "limit"),
}
ESCAPES = [
    "shell('touch escaped')",
    "open(escaped, write, _)",
    "tell(escaped)",
    "halt",
    "halt(0)",
    "abort",
    "consult(good)",
    "setup_call_cleanup(true, true, (repeat, fail))",
    "program_1:retract(secret(_))",
    "assertz(program_1:secret(0))",
    "nb_setval(sc2eis_subscriptions, [resources])",
    "thread_create(true, _)",
    "get_time(_)",
]
# These pass the load, because only their arguments are wrong.
TRICKS = [
    'format("~@", [halt])',
    'format("~W", [a, [portray_goal(halt)]])',
    "throw('$aborted')",
    "throw(unwind(halt(0)))",
    "maplist(call, [halt])",
    "G = halt, \\+ \\+ findall(x, G, _)",
    "G = _^halt, bagof(x, G, _)",
    "G = ([]>>halt), call(G)",
    "G = {halt}, phrase(G, _)",
    "C = (p :- halt), assertz(C), P = p, P",
    "G = halt, adopt(G)",
    "F = resources(0, 0, 0, 0), assertz(F)",
    "throw(error(format('~@', [halt]), _))",
]


def with_a_bystander(folder, **programs):
    """Each program is a manager's, and the manager `good` comes last."""
    programs["good"] = GOOD
    agents = "".join(f'{name} = "{name}.pl"\n' for name in programs)
    mas = f'race = "terran"\nmanagers = {[*programs]}\n[agents]\n{agents}'
    return write_bot(folder, mas, **programs)


def contained(folder, **programs):
    result = play(with_a_bystander(folder, **programs), frames=FRAMES, cwd=folder)
    assert [text for agent, text in result["said"] if agent == "good"] == ["42"] * FRAMES
    assert not (folder / "escaped").exists()
    return result


def errors_of(manager, result):
    return re.findall(rf"\b{manager}\.pl:(\d+): error: (.*)", result["stderr"])


@pytest.fixture(scope="module")
def rampage(tmp_path_factory):
    """One match with all the runaways in it."""
    programs = {manager_for(runaway): program for runaway, (program, _) in RUNAWAYS.items()}
    return contained(tmp_path_factory.mktemp("rampage"), **programs)


def manager_for(runaway):
    return re.sub(r"\W", "", runaway)


@pytest.mark.parametrize("runaway", RUNAWAYS)
def test_a_runaway_loses_its_cycles_and_is_reported_once(rampage, runaway):
    errors = errors_of(manager_for(runaway), rampage)
    assert 1 <= len(errors) == len(set(errors)) <= 2
    assert RUNAWAYS[runaway][1] in errors[0][1]


def test_a_runaway_s_every_error_is_counted_and_its_game_still_repeats(rampage):
    # The one that asserts reaches its limit only in its last cycles.
    assert rampage["agent_errors"] > (len(RUNAWAYS) - 1) * FRAMES + 1
    assert "repeatable" not in rampage


def test_a_loop_over_a_slow_built_in_retires_the_agent(tmp_path):
    result = contained(
        tmp_path, bad="event :- numlist(1, 9000, L),\n repeat, X is 7 ** (10 ** 6), X = L."
    )
    errors = errors_of("bad", result)
    assert errors == [("2", "the limit of 1 second of processor time in one cycle was passed")]
    assert (result["agent_errors"], result["repeatable"]) == (1, False)


def test_a_way_out_is_refused_at_load(tmp_path):
    program = "".join(f"event :- {goal}.\n" for goal in ESCAPES)
    done = sc2eis("play", with_a_bystander(tmp_path, bad=program), cwd=tmp_path)
    assert done.returncode == 2
    assert re.findall(r"bad\.pl:(\d+):\d+: error", done.stderr) == [
        str(n + 1) for n in range(len(ESCAPES))
    ]


def test_a_way_out_that_is_built_at_run_time_is_an_error(tmp_path):
    built = [f'term_string(G, "{goal}"), call(G)' for goal in ESCAPES]
    goals = built + TRICKS
    program = "".join(f"attempt({n}) :- {goal}.\n" for n, goal in enumerate(goals))
    program += f"init :- forall((between(0, {len(goals) - 1}, N),"
    program += " catch((attempt(N), fail), _, true)), print(N))."
    result = contained(tmp_path, bad=program)
    assert [text for agent, text in result["said"] if agent == "bad"] == [
        str(n) for n in range(len(goals))
    ]


def test_the_blackboard_and_a_hosts_output_are_bounded(tmp_path):
    program = """
        event :- gameTime(T), between(1, 300, N), post(T-N, x), fail.
        event :- format("~999c~999c~999c~n", [120, 120, 120]).
    """
    mas = 'race = "terran"\n[agents]\nscv = "bad.pl"'
    result = play(write_bot(tmp_path, mas, bad=program), frames=40)
    assert result["stderr"].count("the blackboard holds 10,000 entries at most") == 1
    assert result["stderr"].count("1,000,000 characters printed by one host") == 1
    assert len(result["stderr"]) < 1_100_000
