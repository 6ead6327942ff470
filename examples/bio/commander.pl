% Infantry behind tanks, from three bases.

:- use_module(library(buildOrder)).
:- use_module(library(squads)).

step(15, [barracks]).
step(18, [N*orbitalCommand]) :- finished(commandCenter, N).
step(19, [2*commandCenter, refinery]).
step(22, [3*barracks]).
step(30, [stimpack, barracksReactor, 2*refinery]).
step(40, [factoryTechLab, 2*barracksReactor, combatShield]).
step(54, [infantryWeapons1, starport, 3*refinery]).
step(70, [3*commandCenter, 5*barracks, 4*refinery, concussiveShells]).
step(90, [infantryArmor1, 2*barracksTechLab, 2*factory, 2*factoryTechLab]).
step(120, [infantryWeapons2, 6*refinery, infantryArmor2, 8*barracks]).

mix(marine, 12).
mix(marauder, 3).
mix(siegeTank, 2).
mix(medivac, 1.5).

armyFirst :- outmatched.
armyFirst :- count(worker, Workers), armySupply(Army), Army < Workers - 20.
attackAt(80).
