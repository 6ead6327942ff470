% Zealots and immortals under psionic storms, from three bases.

:- use_module(library(buildOrder)).
:- use_module(library(squads)).

step(16, [gateway]).
step(19, [2*nexus, 2*gateway]).
step(24, [assimilator, cyberneticsCore]).
step(32, [2*assimilator, psionicStorm]).
step(44, [4*gateway, 3*assimilator]).
step(64, [4*assimilator, roboticsFacility]).
step(80, [3*nexus, observer, charge, 6*gateway]).
step(110, [6*assimilator, groundWeapons1, 2*observer, 2*roboticsFacility]).
step(140, [groundArmor1, groundWeapons2, 9*gateway]).

mix(zealot, 5).
mix(highTemplar, 2.5) :- have(1, psionicStorm).
mix(immortal, 1.5) :- \+ flyers.
mix(stalker, Share) :- have(1, charge), ( flyers -> Share = 6 ; Share = 1.5 ).

flyers :- member(Type, [fusionCore, banshee, stargate, voidRay, spire, mutalisk]),
    raw(enemy(Type), N), N > 0.

armyFirst :- threat(_, _, _), outmatched.
armyFirst :- gameTime(Time), Time > 150, raw(enemyBases, N), N < 2, armySupply(Army), Army < 16.
armyFirst :- gameTime(Time), armySupply(Army), Army < min(45, (Time - 240) / 3.5).
attackAt(90).
