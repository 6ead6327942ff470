% The overmind posts what to build next, and tells the swarm where to go.

:- dynamic hunting/0.

% after(Drones, Type, N): with this many drones, we want N of Type.
after(14, spawningPool, 1).
after(16, hatchery, 2).
after(17, extractor, 1).
after(19, roachWarren, 1).
after(28, extractor, 2).
after(32, hatchery, 3).

event :-
    (   count(drone, Have), after(Drones, Type, Wanted), Have >= Drones,
        count(Type, N), N < Wanted
    ->  post(build, Type-Wanted), reserve(Type)
    ;   unpost(build)
    ).

event :- count(roach, N), N >= 18, insert(hunting).
event :- count(roach, N), N < 7, delete(hunting).
event :- every(1), once(prey(X, Y)), post(prey, X-Y).

prey(X, Y) :- known(_, X, Y), own(_, hatchery, A, B), distance(A, B, X, Y, D), D < 20.
prey(X, Y) :-
    enemyStart(StartX, StartY),
    (   hunting
    ->  hunt(StartX, StartY, X, Y)
    ;   closestTo(StartX, StartY, A, B, own(_, hatchery, A, B)),
        towards(A, B, StartX, StartY, 7, X, Y)
    ).

% A known building; else the enemy's start; else the place that was seen longest ago.
hunt(_, _, X, Y) :- own(_, hatchery, A, B), closestTo(A, B, X, Y, known(building, X, Y)).
hunt(X, Y, X, Y) :- once(closestTo(X, Y, A, B, lastSeen(A, B, Loop))), Loop < 0.
hunt(_, _, X, Y) :- aggregate_all(min(Loop, A-B), lastSeen(A, B, Loop), min(_, X-Y)).

% Roaches cannot hit what flies.
known(Kind, X, Y) :-
    enemy(type: Type, conditions: Conditions, x: X, y: Y),
    \+ memberchk(flying, Conditions), once(isA(Type, Kind)).
