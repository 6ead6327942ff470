% Zealots in front of colossi, immortals and void rays, from three bases.

:- use_module(library(buildOrder)).
:- use_module(library(squads)).

step(16, [gateway]).
step(19, [2*nexus, forge, assimilator]).
step(22, [cyberneticsCore, 3*pylon]).
step(26, [3*photonCannon, 2*assimilator, roboticsFacility]).
step(38, [roboticsBay, 4*assimilator, 2*gateway]).
step(50, [2*roboticsFacility, extendedThermalLance]).
step(70, [5*photonCannon, observer, 4*gateway]).
step(90, [3*nexus, stargate, groundWeapons1, charge]).
step(120, [groundWeapons2, 6*assimilator, groundArmor1]).

mix(zealot, 5).
mix(colossus, 2).
mix(immortal, 1.5).
mix(voidRay, 1.5).
mix(stalker, 1).

armyFirst :- threat(_, _, _), outmatched.
armyFirst :- count(worker, Workers), armySupply(Army), Army < Workers - 32.
attackAt(80).
