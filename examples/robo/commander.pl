% Zealots in front of colossi, immortals and void rays, from three bases.

:- use_module(library(buildOrder)).
:- use_module(library(squads)).

step(16, [gateway]).
step(19, [2*nexus, 2*gateway]).
step(24, [assimilator, cyberneticsCore]).
step(32, [twilightCouncil, 2*assimilator]).
step(44, [psionicStorm, 3*assimilator]).
step(54, [4*gateway, 4*assimilator, charge]).
step(76, [3*nexus, roboticsFacility, observer, groundWeapons1]).
step(100, [stargate, 6*gateway]).
step(130, [6*assimilator, groundArmor1, groundWeapons2]).

mix(zealot, 6).
mix(highTemplar, 2).
mix(immortal, 2).
mix(voidRay, 2).
mix(stalker, 1).

armyFirst :- threat(_, _, _), outmatched.
armyFirst :- gameTime(Seconds), armySupply(Army), Army < min(60, (Seconds - 130) / 7.5).
attackAt(80).
