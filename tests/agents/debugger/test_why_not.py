"""Why-not tells of a rule's goals, and of what the last cycle did in its place."""

from driving import write_bot
from onlooker import looking_at

MAS = """
race = "terran"
agents = { commandCenter = "base.pl" }
percepts = { commandCenter = ["resources"] }
"""
BASE = """
init.
event :- frame(1), broken.
act(train(scv)) :- member(N, [1, 2]), ( N > 5, ! ; fail ).
act(debugdraw(a)) :- frame(2), broken.
act(train(scv)) :- frame(0).
act(debugdraw(b)) :- frame(3), member(N, [1, 2]), ( N > 0 -> ! ; true ), N > 1.
act(debugdraw(c)) :- self(id: Id), resources(minerals: M), M > Id.
act(debugdraw(d)) :- seen(4).
act(debugdraw(e)) :- frame(4), insert(seen(4)), resources(gas: 9).
act(debugdraw(f)).
frame(N) :- gameTime(T), N =:= round(T * 5.6).
broken :- _ is 1 / 0.
act(debugdraw(g)) :- insert(wanted(7)), once(worth(marine)).
worth(Type) :- wanted(N),
    affords(Type, N).
worth(scv) :- fail.
affords(_, N) :- resources(minerals: M), M > 50 * N.
affords(Type, _) :- Type == scv.
act(debugdraw(h)) :- heavy(30000).
heavy(N) :- numlist(1, N, Numbers), sum_list(Numbers, 0).
act(debugdraw(i)) :- ( frame(9) -> true ; self(type: Type) -> true, affords(Type, 2) ; true ).
"""
HOLDS = "All its goals hold, and its action is possible."
NOT_TRIED = "The last cycle did not try it: "
ERROR = "base.pl:12: Arithmetic: evaluation error: `zero_divisor'"


def test_why_not_names_the_rule_that_was_in_the_way(tmp_path):
    with looking_at(write_bot(tmp_path, MAS, base=BASE)) as onlooker:
        why_not = lambda line: onlooker.why_not(line).lines  # noqa: E731
        first = NOT_TRIED + "the rule at base.pl:5 gave the action first."
        assert why_not(10) == [HOLDS, first]
        assert (why_not(7)[0], why_not(7)[-1]) == ("0>11 fails", first), "it took the minerals"
        assert why_not(3) == [
            "(1>5, !;fail) fails",
            "with N = 1",
            "as 1>5 fails, with N = 1",
            "as fail fails, with N = 1",
        ]
        assert why_not(21)[1:-1] == [
            "as affords(commandCenter, 2) fails, with Type = commandCenter",
            "as 0>50*2 fails at base.pl:17, with N = 2, M = 0",
            "as commandCenter==scv fails at base.pl:18, with Type = commandCenter",
        ]
        assert why_not(13)[:-1] == [
            "once(worth(marine)) fails",
            "as affords(marine, 7) fails at base.pl:15, with Type = marine, N = 7",
            "as 0>50*7 fails at base.pl:17, with N = 7, M = 0",
            "as marine==scv fails at base.pl:18, with Type = marine",
        ]
        assert why_not(19) == ["heavy(30000) fails", first], "too much work to explain"

        for line in (2, 4):
            onlooker.step()
            error = f"an error in the rule at base.pl:{line} came first. {ERROR}"
            assert why_not(10) == [HOLDS, NOT_TRIED + error]
            assert why_not(line) == [f"It ends in an error at {ERROR}"]
            assert (onlooker.lines[onlooker.error.rule], onlooker.error.text) == (line, ERROR)
        assert why_not(1) == ["All its goals hold.", "It runs in an agent's first cycle only."]

        onlooker.step()
        assert not onlooker.error.text
        assert why_not(6)[0] == "1>1 fails"
        assert why_not(10)[1] == NOT_TRIED + "a cut in the rule at base.pl:6 ended the search."

        onlooker.step()
        assert why_not(8)[0] == HOLDS
        assert why_not(8)[1].startswith("It did not fire when the last cycle tried it.")
        assert why_not(9)[0] == "resources(gas:9) fails"
