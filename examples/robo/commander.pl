% Zealots in front of colossi, immortals and void rays, from three bases.

:- use_module(library(buildOrder)).
:- use_module(library(squads)).

step(16, [gateway]).
step(19, [2*nexus, 2*gateway]).
step(24, [assimilator, cyberneticsCore]).
step(34, [roboticsFacility, shieldBattery, 2*assimilator]).
step(40, [roboticsBay, 4*assimilator, extendedThermalLance]) :- terran.
step(50, [4*gateway, charge]).
step(70, [3*nexus, 4*assimilator, stargate, observer]).
step(90, [2*roboticsFacility, groundWeapons1]).
step(120, [2*stargate, 6*assimilator, groundArmor1, groundWeapons2]).

mix(zealot, 6).
mix(colossus, 3) :- terran.
mix(immortal, 2) :- \+ terran.
mix(voidRay, 2).
mix(stalker, 1).

terran :- raw(enemy(scv), N), N > 0.

armyFirst :- threat(_, _, _), outmatched.
armyFirst :- gameTime(Seconds), armySupply(Army), Army < min(60, (Seconds - 130) / 7.5).
attackAt(80).
