"""GOAL's Prolog: its spelling and its built-ins. Each case is one agent of a single test."""

import re

import pytest
from driving import sc2eis

KNOWLEDGE = r"""
:-dynamic a/1,b/1.
:- dynamic(c/1, d/2).
:- dynamic (h/0), f/0.
:- thread_local(g/1).
:- dynamic
% a comment
/* and another */ i/0.
below(X):-X<-1,\+a(X).
above(X):-\+below(X).
parent(ann, bob).
"""

# Each holds in GOAL 2.2's own runtime.
HOLDS = [
    r"Id = 3, Id\=-1, Id>-1, X=-1, X==-1, X=<-1, X=\=-2, Y is Id*-X--1, Y=:=4",
    r"below(-2), above(0), \+c(_), \+d(_, _), \+h, \+f, \+g(_), \+b(_)",
    r"not (fail), member (X, [1]), \+(X = 1, X = 2), \+\+true, X is(3-2)",
    "X = - 1, integer(X), X == -(1), -2 ** 2 =:= -4, 1.0e-1 < 1",
    "X = table, table-1 = X-_, [table|_] = [X], Y = public ; fail",
    "6 =:= 12 gcd 18, 12 =:= 4 lcm 6, a@b =.. [_, a, b], {fail ; true}",
    r"""`a b` == 'a b', "it's" == 'it''s', atom_length("C:\Star", 7)""",
    "atom_length('a\nb', 3) % it's a comment\n",
    "not /* no */ (i), member % of\n (X, [1]), -2 /* squared */ ** 2 =:= -4",
    "lists:append([1], [2], L), apply(length, [L, 2]), findnsols(1, X, member(X, L), [1, z], [z])",
    "call_with_inference_limit((between(1, inf, _), fail), 100, inference_limit_exceeded)",
    "setup_call_cleanup(X = 1, Y = X, true), Y == 1, call_cleanup(true, true)",
    "clause(parent(ann, X), true), X == bob, clause(above(_), Body), Body \\== true",
    "current_predicate(parent/2), predicate_property(parent(_, _), number_of_clauses(1))",
    "reset_gensym(k), gensym(k, k1), gensym(k, k2), reset_gensym(k), gensym(k, k1)",
    "set_random(seed(4)), random(A), set_random(seed(4)), random(A), randseq(2, 9, [_, _])",
    "getrand(State), random(A), setrand(State), random(A)",
    "with_output_to(atom(A), (write(a), tab(1), put_char(b), writeq('C'))), A == 'a b''C'''",
    "with_output_to(atom(A), write_term('A'+1, [quoted(true)])), atom_length(A, 5)",
    "normalize_space(atom('a b'), ' a   b'), atomic_concat(a, 1, a1), wildcard_match('a*', abc)",
    "read_term_from_atom('f(X)', f(V), []), var(V), T = f(_), numbervars(T, 0, 1)",
    "date_time_stamp(date(1970, 1, 2, 0, 0, 0, 0, _, _), S), S =:= 86400",
    "stamp_date_time(0, D, 0), date_time_value(year, D, 1970), format_time(atom('01'), '%d', D)",
    "get_time(T), number(T), parse_time('1970-01-01T00:01:00Z', S), S =:= 60",
]
IN_UTC = [
    "date_time_stamp(date(1970, 1, 1, 1, 0, 0, _, _, _), S), S =:= 3600",
    "parse_time('1970-01-02', D), D =:= 86400, parse_time('1970-01-01T01:00:00', S), S =:= 3600",
    "stamp_date_time(0, date(_, _, _, 0, _, _, 0, _, _), local), format_time(atom('00'), '%H', 0)",
]
# Each ends its agent with this error.
STOPPED = {
    "repeat, call_with_inference_limit((repeat, fail), 1000000000, _), fail": "inferences",
    "setup_call_cleanup(true, true, (repeat, fail))": "inferences",
    "apply(shell, [true])": "not allowed",
    "system:shell(true)": "not allowed",
    "sc2eis_host:stop": "not allowed",
    "with_output_to(atom(_), shell(true))": "not allowed",
    "write_term(a, [portray_goal(shell)])": "not allowed",
    "write(user_input, a)": "not allowed",
    "wildcard_match('*a*a*a*a*a*a*a*a*a*b', aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa)": "limit",
    "with_output_to(atom(_), (repeat, tab(900), fail))": "output",
}
QUERIES = [*HOLDS, *IN_UTC, *STOPPED]


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    folder, names = tmp_path_factory.mktemp("goal"), [f"a{n}" for n, _ in enumerate(QUERIES)]
    for name, query in zip(names, QUERIES, strict=True):
        rule = f"if bel({query}) then print(holds)."
        (folder / f"{name}.mod2g").write_text(f"use k as knowledge. module {name} {{ {rule} }}")
    agents = "".join(f"define {name} as agent {{ use {name} as init. }}\n" for name in names)
    (folder / "k.pl").write_text(KNOWLEDGE)
    (folder / "s.mas2g").write_text(f"{agents}launchpolicy {{ launch {', '.join(names)}. }}")
    (folder / "s.test2g").write_text(f"use s. {', '.join(names)} {{ }}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "EAST-9")
        errors = sc2eis("test", folder / "s.test2g", env=None).stderr
    lines = dict(re.findall(r"(?m)^\[0:00 (\w+)\] (.*)$", errors))
    assert lines, errors
    return {query: lines.get(name, "") for name, query in zip(names, QUERIES, strict=True)}


@pytest.mark.parametrize("query", [*HOLDS, *IN_UTC])
def test_a_query_holds(said, query):
    assert said[query] == "holds"


@pytest.mark.parametrize("query", STOPPED)
def test_a_built_in_is_no_way_round_the_sandbox_or_a_limit(said, query):
    assert re.search(f"error: .*{STOPPED[query]}", said[query])
