% Charging zealots and archons, which attack from two bases.

:- use_module(library(buildOrder)).
:- use_module(library(squads)).

step(15, [gateway, 2*nexus]).
step(20, [3*gateway]) :- rushed.
step(20, [assimilator, cyberneticsCore]).
step(24, [3*gateway]).
step(28, [charge, warpGateResearch]).
step(38, [2*assimilator]).
step(44, [templarArchives, 6*gateway]).
step(80, [3*assimilator, groundWeapons1]).
step(100, [3*nexus, 4*assimilator, observer]).
step(130, [groundArmor1, groundWeapons2, 6*assimilator, 10*gateway]).

mix(zealot, 5).
mix(highTemplar, 2).

mostWorkers(42) :- \+ have(3, nexus).
armyFirst :- threat(_, _, _), outmatched.
armyFirst :- rushed.
attackAt(44) :- researched(Upgrades), memberchk(charge, Upgrades).

rushed :-
    gameTime(Time), Time < 220, member(Type, [barracks, gateway]), raw(enemy(Type), N), N > 1.

% A small army waits beside the nexus, where the probes can help it.
orderFor(guard, wait(X, Y)) :-
    armySupply(Army), Army < 24, threat(A, B, _), closestTo(A, B, X, Y, own(_, nexus, X, Y)).
