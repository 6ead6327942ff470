:- dynamic site/2.

event :- received(_, award(X, Y)), insert(site(X, Y)).
event :- \+ site(_, _), received(Chief, task(X, Y)), distanceTo(X, Y, Cost), send(Chief, bid(X, Y, Cost)).

act(move(X, Y)) :- site(X, Y), distanceTo(X, Y, Distance), Distance > 2.
