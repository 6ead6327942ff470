:- dynamic attacking/0.

event :- count(marine, N), ( N >= 75 -> insert(attacking) ; N < 25, delete(attacking) ).
event :- every(1), once(target(X, Y)), post(target, X-Y).

target(X, Y) :-
    \+ attacking, own(_, commandCenter, HomeX, HomeY),
    enemy(_, _, _, _, _, _, _, X, Y, _, _), distance(HomeX, HomeY, X, Y, Near), Near < 18.
target(X, Y) :-
    \+ attacking, enemyStart(FarX, FarY),
    closestTo(FarX, FarY, HomeX, HomeY, own(_, commandCenter, HomeX, HomeY)),
    towards(HomeX, HomeY, FarX, FarY, 6, X, Y).
target(X, Y) :-
    own(_, marine, AtX, AtY),
    closestTo(AtX, AtY, X, Y, ( enemy(_, Type, _, _, _, _, _, X, Y, _, _), isA(Type, building) )).
target(X, Y) :-
    enemyStart(FarX, FarY), aggregate_all(min(Loop), lastSeen(_, _, Loop), Oldest),
    closestTo(FarX, FarY, X, Y, lastSeen(X, Y, Oldest)).
