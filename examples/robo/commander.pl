% Zealots in front of colossi, immortals and void rays, from three bases.

:- use_module(library(buildOrder)).
:- use_module(library(squads)).

step(16, [gateway]).
step(19, [2*nexus, 2*gateway]).
step(24, [assimilator, cyberneticsCore]).
step(34, [roboticsFacility, shieldBattery, 2*assimilator]).
step(50, [4*gateway, charge]).
step(70, [3*nexus, 3*assimilator, observer, groundWeapons1]).
step(90, [4*assimilator, 2*roboticsFacility, colossus, stargate]).
step(120, [extendedThermalLance, 6*assimilator, groundArmor1, groundWeapons2]).

mix(zealot, 6).
mix(immortal, 2).
mix(colossus, 1.5).
mix(voidRay, 1.5).
mix(stalker, 1).

armyFirst :- threat(_, _, _), outmatched.
armyFirst :- gameTime(Seconds), armySupply(Army), Army < min(60, (Seconds - 120) / 6.5).
attackAt(80).
