% The strategist scores every task. The planner offers the best to the town halls, or saves up for it.

:- use_module(library(planner)).
:- include(makers).
:- include(scouting).
:- dynamic attacking/0.

commandAgents(commandCenter).

cap(minerals, 800).
cap(own(scv), 68).
cap(own(marine), 120).
cap(own(marauder), 30).
cap(enemy(army), 80).

figure(armySupply, Supply) :- raw(supplyUsed, Used), count(scv, Workers), Supply is Used - Workers.
figure(producers, N) :-
    aggregate_all(sum(M), (member(T, [barracks, reactor, factory, starport]), count(T, M)), N).

have(AtLeast, Type) :- count(Type, N), N >= AtLeast.

finishedBases(N) :- aggregate_all(count, (isA(Hall, commandCenter), own(type: Hall)), N).

% ---- The economy ----

utility(build(supplyDepot), 1) :-
    raw(supplyUsed, Used), raw(producers, Producers), count(supplyDepot, Depots),
    finishedBases(Bases), Coming is 15 * Bases + 8 * Depots, Coming < 200,
    Used + 2 * Bases + 1.5 * Producers + 1 >= Coming.
utility(morph(orbitalCommand), 0.97) :- once(own(type: commandCenter)).
utility(train(scv), Score) :-
    count(commandCenter, Bases), Enough is min(68, 2 + 22 * Bases), \+ have(Enough, scv),
    weigh([0.15, own(scv):falling(power(2))], Keenness), Score is 0.8 + Keenness.
utility(expand, 0.85) :- count(commandCenter, 1), have(18, scv), have(1, barracks).
utility(expand, Score) :-
    count(commandCenter, 2), have(42, scv),
    raw(minutes, Minutes), ( Minutes > 7 -> Score = 0.85 ; Score = 0.4 ).
utility(expand, 0.6) :-                 % the fields are running out
    have(3, commandCenter), \+ have(7, commandCenter),
    aggregate_all(count, harvesters(_, _, 2), Fields), Fields < 20,
    finishedBases(Bases), count(commandCenter, Bases).

buys(expand, commandCenter).

% ---- Buildings, add-ons and upgrades ----

utility(Task, Score) :-
    plan(Task, Wanted, Workers, Score), have(Workers, scv), arg(1, Task, Type), \+ have(Wanted, Type).
utility(build(barracks), Score) :-      % spend what piles up
    have(5, barracks), \+ have(11, barracks), weigh([0.5, minerals:step(0.6)], Score).
utility(research(Upgrade), 0.78) :-
    member(Upgrade, [stimpack, combatShield, concussiveShells, infantryWeapons1, infantryArmor1,
                     infantryWeapons2, infantryArmor2, infantryWeapons3, infantryArmor3]),
    researched(Done), \+ memberchk(Upgrade, Done), \+ started(Upgrade),
    maker(Upgrade, Lab), \+ labsBusy(Lab, Done).

% plan(Task, Wanted, Workers, Score): with this many workers, we want this many.
plan(build(barracks),             1, 15, 0.9).
plan(build(refinery),             1, 19, 0.8).
plan(build(barracks),             3, 21, 0.76).
plan(buildAddon(barracksTechLab), 1, 23, 0.79).
plan(buildAddon(barracksReactor), 2, 24, 0.77).
plan(build(refinery),             2, 28, 0.76).
plan(build(factory),              1, 30, 0.77).
plan(buildAddon(factoryTechLab),  1, 30, 0.79).
plan(build(engineeringBay),       1, 34, 0.6).
plan(build(barracks),             5, 36, 0.58).
plan(build(refinery),             3, 40, 0.6).
plan(build(starport),             1, 42, 0.56).
plan(buildAddon(barracksTechLab), 2, 42, 0.7).
plan(buildAddon(barracksReactor), 3, 46, 0.7).
plan(build(refinery),             4, 44, 0.7).
plan(build(factory),              2, 46, 0.7).
plan(buildAddon(factoryTechLab),  2, 46, 0.79).
plan(build(engineeringBay),       2, 54, 0.55).
plan(build(armory),               1, 54, 0.7).
plan(build(barracks),             8, 54, 0.55).
plan(buildAddon(barracksTechLab), 4, 56, 0.7).
plan(build(refinery),             6, 60, 0.7).
plan(buildAddon(barracksReactor), 5, 60, 0.7).

:- dynamic started/1.
event :- outcome(research(Upgrade), done), insert(started(Upgrade)).

labsBusy(Lab, Done) :-
    aggregate_all(count, own(type: Lab), Labs),
    aggregate_all(count, (started(U), \+ memberchk(U, Done), maker(U, Lab)), Busy),
    Busy >= Labs.

% A building can only get an add-on while it is idle, so tell those without one to wait.
event :-
    every(1), resources(gas: Gas), Gas >= 25, plan(buildAddon(Addon), Wanted, Workers, _),
    have(Workers, scv), \+ have(Wanted, Addon), maker(Addon, Maker), post(addon(Maker), due, 2).

% ---- The army ----

utility(train(reaper), 0.7)    :- \+ have(1, reaper), raw(minutes, Minutes), Minutes < 2.
utility(train(siegeTank), 0.75) :- \+ have(10, siegeTank).
utility(train(medivac), 0.73)  :-
    count(marine, Marines), Most is min(6, Marines // 7), \+ have(Most, medivac).
utility(train(marauder), Score) :-
    count(marine, Marines), Most is Marines // 3, \+ have(Most, marauder),
    weigh([0.68, own(marauder):falling(power(4))], Score).
utility(train(marine), Score) :-
    weigh([0.2, enemy(army):linear], Fear), weigh([0.66, own(marine):falling(power(4))], Wish),
    Score is Wish + Fear / 2.

utility(defend, 1)   :- posted(threat, _), every(1).
utility(attack, 0.9) :- attacking, every(1).

% Attack at full strength, or once the enemy has lost its army against our tanks.
event :- every(1), \+ posted(threat, _), raw(armySupply, Ours), strongEnough(Ours), insert(attacking).
event :- attacking, raw(armySupply, Ours), Ours < 50, delete(attacking).

strongEnough(Ours) :- Ours >= 105.
strongEnough(Ours) :- Ours >= 80, timerRunning(repelled), raw(enemy(army), Theirs), Theirs < 12.

event :- posted(threat, at(_, _, Size)), Size >= 15, startTimer(repelled, 45).
