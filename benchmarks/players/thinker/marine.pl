% Each marine weighs every enemy against every other, and goes for the nearest that stands alone.

act(move(X, Y)) :-
    status(_, _, _, _, _, OwnX, OwnY, _),
    aggregate_all(min(Risk, X0-Y0), risk(OwnX, OwnY, X0, Y0, Risk), min(_, X-Y)).

risk(OwnX, OwnY, X, Y, Risk) :-
    place(X, Y),
    aggregate_all(sum(Cover), cover(X, Y, Cover), Covered),
    Risk is Covered + sqrt((X - OwnX) ** 2 + (Y - OwnY) ** 2).

cover(X, Y, Cover) :-
    place(OtherX, OtherY),
    Cover is 100 / (1 + (X - OtherX) ** 2 + (Y - OtherY) ** 2).

place(X, Y) :- enemy(_, _, _, _, _, _, _, X, Y, _, _).
