% Zealots and psionic storms, then immortals and void rays, from three bases.

:- use_module(library(buildOrder)).
:- use_module(library(squads)).

step(16, [gateway]).
step(19, [2*nexus, 2*gateway]).
step(24, [assimilator, cyberneticsCore]).
step(30, [3*gateway, 2*assimilator]).
step(46, [psionicStorm, 3*assimilator]).
step(62, [5*gateway, charge]).
step(90, [roboticsFacility, 4*assimilator]).
step(106, [3*nexus, observer, groundWeapons1]).
step(120, [stargate, 6*gateway]).
step(140, [6*assimilator, groundArmor1, groundWeapons2]).

mix(zealot, 6).
mix(highTemplar, 2) :- have(1, psionicStorm).
mix(immortal, 2).
mix(voidRay, 2).
mix(stalker, 1) :- have(1, psionicStorm).

armyFirst :- threat(_, _, _), outmatched.
armyFirst :- gameTime(Seconds), armySupply(Army), Army < min(60, (Seconds - 115) / 7).
mostWorkers(44) :- count(nexus, N), N < 3.
attackAt(80).
