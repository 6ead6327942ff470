:- dynamic self/2, state/3, queue/1, target/2.

condition(Condition) :- state(Conditions, _, _), member(Condition, Conditions).

distanceTo(X, Y, Distance) :-
    state(_, MyX, MyY),
    Distance is sqrt((X - MyX) ** 2 + (Y - MyY) ** 2).
