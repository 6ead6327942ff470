% Roaches and hydralisks, from four bases.

:- use_module(library(buildOrder)).
:- use_module(library(squads)).

step(16, [2*hatchery, spawningPool]).
step(19, [extractor]).
step(20, [N*queen]) :- finished(hatchery, N).
step(21, [roachWarren]).
step(40, [2*extractor, 3*hatchery]).
step(56, [lair, missileAttacks1]).
step(66, [glialReconstitution, 4*extractor]).
step(80, [groovedSpines, overseer]).
step(100, [missileAttacks2, 6*extractor, muscularAugments, groundCarapace1]).

mix(roach, 3).
mix(hydralisk, 2).

armyFirst :- outmatched.
armyFirst :- count(worker, Workers), armySupply(Army), Army < Workers - 20.
attackAt(80).
