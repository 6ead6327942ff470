// Decides what is bought and where the army goes, and tells the units.

// wanted(Type, N): by now we should have N of Type. The most urgent comes first.
wanted(pylon, math.min(24, math.ceil((Used + 4 * Gateways - 13) / 8))) :-
    resources(_, _, Used, _) & count(gateway, Gateways).
wanted(gateway, 2) :- own(_, pylon, _, _).
wanted(gateway, 4) :- count(zealot, N) & N >= 3.

missing(Type) :- wanted(Type, Wanted) & count(Type, N) & N < Wanted.

product(nexus, probe) :- count(probe, N) & N < 20.
product(gateway, zealot).

price(probe, 50, 1).
price(zealot, 100, 2).
price(pylon, 100, 0).
price(gateway, 150, 0).

affordable(Type) :-
    price(Type, Price, Supply) & resources(Minerals, _, Used, Total) &
    Price <= Minerals & (Supply == 0 | Used + Supply <= Total).

+own(_, nexus, X, Y) : not home(_, _) <- +home(X, Y).

// An order shows in the percepts within three frames of 4 loops, so nothing is bought twice.
+gameframe(Loop) : Loop mod 12 == 0 <-
    !spend;
    if (Loop mod 24 == 0) { !lead }.

+!spend : missing(Type) <-
    if (affordable(Type) & own(Id, probe, _, _)) { !order(probe, Id, build(Type)) }.
+!spend : freeProducer(Id, Maker, _, _) & product(Maker, Type) & affordable(Type) <-
    !order(Maker, Id, train(Type)).
+!spend.

+!order(Type, Id, Goal) <- .concat(Type, Id, Name); .send(Name, achieve, Goal).

+!lead : not attacking & .count(own(_, zealot, _, _)) >= 16 <- .print("Attack!"); +attacking.
+!lead : attacking & .count(own(_, zealot, _, _)) < 6 <- .print("Fall back!"); -attacking.
+!lead : target(X, Y) <- for (own(Id, zealot, _, _)) { !order(zealot, Id, go(X, Y)) }.
+!lead.

// Raiders first, then the enemy's base, and at last the place that we have not seen for longest.
target(X, Y) :- onFoot(X, Y) & home(A, B) & math.abs(X - A) + math.abs(Y - B) < 30.
target(A + (X - A) / 10, B + (Y - B) / 10) :- not attacking & home(A, B) & enemyStart(X, Y).
target(X, Y) :- onFoot(X, Y).
target(X, Y) :- enemyStart(X, Y) & lastSeen(A, B, -1) & math.abs(X - A) + math.abs(Y - B) <= 8.
target(X, Y) :- .findall(at(Loop, A, B), lastSeen(A, B, Loop), All) & .min(All, at(_, X, Y)).

onFoot(X, Y) :- enemy(_, _, _, _, _, Conditions, _, X, Y, _, _) & not .member(flying, Conditions).
