% The commander has no unit. It decides what to build and where to fight, and posts
% both for the whole team to read. The units work out the rest for themselves.

:- dynamic attacking/0, searched/2.

% ---- What to build ----

% wanted(Type, N): by now we should have N of Type. The most urgent comes first.
wanted(supplyDepot, N) :-
    resources(usedSupply: Used), count(barracks, Barracks), count(commandCenter, Bases),
    N is min(22, ceiling((Used + 3 + 3 * Barracks - 15 * Bases) / 8)).
wanted(barracks, 1)       :- own(type: supplyDepot).
wanted(refinery, 1)       :- have(1, barracks).
wanted(barracks, 3)       :- have(17, scv).
wanted(commandCenter, 2)  :- have(8, army).
wanted(engineeringBay, 1) :- have(2, commandCenter).
wanted(barracks, 6)       :- have(26, scv).
wanted(commandCenter, 3)  :- have(45, army).
wanted(barracks, 9)       :- have(3, commandCenter).

have(AtLeast, Type) :- count(Type, N), N >= AtLeast.

% Post the first thing that is missing, and keep others from spending its money.
event :-
    (   wanted(Type, N), \+ have(N, Type)
    ->  post(build, Type-N), reserve(Type)
    ;   unpost(build)
    ).

% ---- Where to fight ----

event :- \+ attacking, have(32, army), insert(attacking), print('Attack!').
event :- attacking, \+ have(14, army), delete(attacking), print('Fall back!').

event :- every(1), once(target(X, Y)), post(target, at(X, Y)).

% First, any enemy that is close to one of our buildings.
target(X, Y) :-
    own(_, commandCenter, BaseX, BaseY),
    closestTo(BaseX, BaseY, X, Y, enemy(x: X, y: Y)),
    distance(BaseX, BaseY, X, Y, Distance), Distance < 22.
% Then the nearest enemy building that we know of, or else the enemy's start.
target(X, Y) :-
    attacking, own(_, commandCenter, BaseX, BaseY),
    closestTo(BaseX, BaseY, X, Y, enemyBuilding(X, Y)).
target(X, Y) :-
    attacking, enemyStart(X, Y), \+ searched(X, Y).
% To find the last building, go to the place that we have not seen for longest.
target(X, Y) :-
    attacking, aggregate_all(min(Rank, X0-Y0), searchRank(X0, Y0, Rank), min(_, X-Y)).
% While we are not attacking, wait in front of the base nearest to the enemy.
target(X, Y) :-
    enemyStart(EnemyX, EnemyY),
    closestTo(EnemyX, EnemyY, BaseX, BaseY, own(_, commandCenter, BaseX, BaseY)),
    towards(BaseX, BaseY, EnemyX, EnemyY, 7, X, Y).

% Of the places that we have never seen, those near the enemy's start come first.
searchRank(X, Y, Rank) :-
    enemyStart(EnemyX, EnemyY), lastSeen(X, Y, Loop),
    distance(EnemyX, EnemyY, X, Y, Distance), Rank is Loop + Distance.

enemyBuilding(X, Y) :- enemy(type: Type, x: X, y: Y), isA(Type, building).

event :-
    attacking, enemyStart(X, Y), own(x: UnitX, y: UnitY),
    distance(X, Y, UnitX, UnitY, Distance), Distance < 6,
    insert(searched(X, Y)).
