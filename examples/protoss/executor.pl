% The executor posts what to build next and where to fight.

:- dynamic attacking/0.

% plan(Type, N, When): once When holds, we want N of Type. The most urgent comes first.
plan(pylon, N, true) :-
    resources(usedSupply: Used), count(gateway, Gates), count(nexus, Bases),
    N is min(22, ceiling((Used + 3 + 3 * Gates - 15 * Bases) / 8)).
plan(gateway,         1, own(type: pylon)).
plan(assimilator,     1, have(1, gateway)).
plan(cyberneticsCore, 1, have(17, probe)).
plan(gateway,         3, have(19, probe)).
plan(nexus,           2, have(5, army)).
plan(assimilator,     2, have(24, probe)).
plan(gateway,         7, have(28, probe)).

have(AtLeast, Type) :- count(Type, N), N >= AtLeast.

event :-
    (   plan(Type, N, When), call(When), \+ have(N, Type)
    ->  post(build, Type-N), reserve(Type)
    ;   unpost(build)
    ).

event :- have(20, army), insert(attacking).
event :- \+ have(8, army), delete(attacking).
event :- every(1), once(target(X, Y)), post(target, X-Y).

% Defend a base; else attack a known building, the enemy's start, or the place seen longest ago.
target(X, Y) :-
    own(_, nexus, A, B), enemy(x: X, y: Y), distance(A, B, X, Y, D), D < 20.
target(X, Y) :-
    \+ attacking, enemyStart(ToX, ToY),
    closestTo(ToX, ToY, A, B, own(_, nexus, A, B)), towards(A, B, ToX, ToY, 7, X, Y).
target(X, Y) :-
    own(_, nexus, A, B),
    closestTo(A, B, X, Y, (enemy(type: Type, x: X, y: Y), isA(Type, building))).
target(X, Y) :- enemyStart(X, Y), once(closestTo(X, Y, A, B, lastSeen(A, B, Loop))), Loop < 0.
target(X, Y) :- aggregate_all(min(Loop, A-B), lastSeen(A, B, Loop), min(_, X-Y)).
