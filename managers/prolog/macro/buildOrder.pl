/** <module> A build order

For a manager. Twice a second it shares out the money, and tells buildings and workers what to buy;
those load `producer`. Supply comes first, then workers, the steps in their order, and the army. What
cannot be paid for yet is saved up for. The program defines these, as facts or as rules:

- `step(Supply, Wanted)`: once this much supply has been in use, have each of the list `Wanted`. An item
  is a type, an upgrade, or `N*Type` for N in all, morphs too. Whatever it needs is bought first, and what is lost
  is replaced.
- `mix(Type, Share)`: the army's ratio, among the types that the steps have made possible.
- `mostWorkers(N)`: 66 by default. Up to that, it makes as many as the bases have work for.
- `armyFirst`: while this holds, the army comes right after supply.

Money that is left over buys gas buildings if the army lacks gas, and otherwise more production. It
expands when the steps have all been reached, or the minerals run low.
*/

:- use_module(library(purchasing)).
:- dynamic buildOrder_peak/1, buildOrder_met/2.

buildOrder_peak(0).

step(_, _) :- fail.
mix(_, _) :- fail.
mostWorkers(_) :- fail.
armyFirst :- fail.

event :-
    every(0.5),
    resources(usedSupply: Used),
    buildOrder_peak(Before),
    Peak is max(Used, Before),
    delete(buildOrder_peak(_)),
    insert(buildOrder_peak(Peak)),
    findall(Total*Name, wanted(Name, Total), Wishes),
    purchase(Wishes).

%!  wanted(?Name, ?Total) is nondet.
%
%   The build order now wants Total of this type or upgrade, and has fewer. The most urgent is first.

wanted(Name, Total) :-
    buildOrder_wish(Name, Total),
    \+ have(Total, Name).

buildOrder_wish(Name, Total) :-
    buildOrder_supply(Name, Total).
buildOrder_wish(Name, Total) :-
    once(armyFirst),
    buildOrder_army(Name, Total).
buildOrder_wish(Name, Total) :-         % a town hall that trains workers would never be free for it
    buildOrder_step(Name, Total),
    buildOrder_basics(_, Hall, _, _),
    isA(Name, Hall),
    Name \== Hall.
buildOrder_wish(Name, Total) :-
    buildOrder_workers(Name, Total).
buildOrder_wish(Name, Total) :-
    buildOrder_step(Name, Total).
buildOrder_wish(Name, Total) :-
    buildOrder_expansion(Name, Total).
buildOrder_wish(Name, Total) :-
    buildOrder_army(Name, Total).
buildOrder_wish(Name, Total) :-
    buildOrder_surplus(Name),
    count(Name, N),
    Total is N + 1.

buildOrder_basics(Worker, Hall, Supply, Gas) :-
    ownRace(Race),
    buildOrder_basics(Race, Worker, Hall, Supply, Gas).

buildOrder_basics(terran, scv, commandCenter, supplyDepot, refinery).
buildOrder_basics(protoss, probe, nexus, pylon, assimilator).
buildOrder_basics(zerg, drone, hatchery, overlord, extractor).

% The more there is, the faster it is used up.
buildOrder_supply(Provider, Total) :-
    buildOrder_basics(_, _, Provider, _),
    resources(usedSupply: Used, totalSupply: Supply),
    costs(name: Provider, supplyOrEnergy: Change),
    finished(Provider, Finished),
    Goal is min(200, Used + min(22, Used / 5 - 0.5)),
    Total is Finished + ceiling((Supply - Goal) / Change).
buildOrder_supply(pylon, Total) :-      % for ground with power
    ownRace(protoss),
    received(_, noSite(Building)),
    stats(type: Building, traits: Traits),
    memberchk(requiresPsi, Traits),
    finished(pylon, Finished),
    Total is Finished + 1.

buildOrder_workers(Worker, Total) :-
    buildOrder_basics(Worker, Hall, _, _),
    buildOrder_places(Places),
    count(Hall, Halls),
    finished(Hall, Finished),
    buildOrder_most_workers(Most),
    Total is min(Most, Places + 8 + 8 * (Halls - Finished)).

buildOrder_most_workers(Most) :-
    (   mostWorkers(N)
    ->  Most = N
    ;   Most = 66
    ).

buildOrder_places(Places) :-
    aggregate_all(sum(Wanted), harvesters(wanted: Wanted), Places).

buildOrder_step(Name, Total) :-
    buildOrder_peak(Peak),
    buildOrder_item(Peak, _, N*Wanted, missing),
    (   lacking(Wanted, Need)
    ->  Name-Total = Need-1
    ;   Name-Total = Wanted-N
    ).

% Of the steps up to that much supply.
buildOrder_item(UpTo, Supply, N*Wanted, State) :-
    step(Supply, Items),
    flatten(Items, List),
    member(Item, List),
    (   Item = N*Wanted
    ->  true
    ;   N*Wanted = 1*Item
    ),
    (   number(Supply),
        number(N),
        atom(Wanted),
        costs(name: Wanted)
    ->  Supply =< UpTo
    ;   throw(not_a_step(step(Supply, Items)))
    ),
    (   have(N, Wanted)
    ->  State = had
    ;   State = missing
    ).

% The post-mortem asks for this. What was had once stays met, though it may be lost.
buildOrder_unmet(Supply, N*Wanted, Peak) :-
    buildOrder_peak(Peak),
    buildOrder_item(inf, Supply, N*Wanted, missing),
    \+ ( buildOrder_met(Wanted, Had), Had >= N ).

event :-
    every(5),
    forall(buildOrder_item(inf, _, N*Wanted, had), insert(buildOrder_met(Wanted, N))).

buildOrder_expansion(Hall, Total) :-
    buildOrder_basics(_, Hall, _, _),
    buildOrder_places(Places),
    buildOrder_most_workers(Most),
    Places < Most - 6,
    finished(Hall, Finished),
    Total is Finished + 1,
    (   Places < 10 * Finished
    ->  true
    ;   buildOrder_peak(Peak),
        \+ ( step(Supply, _), Supply > Peak ),
        count(worker, Workers),
        Workers >= Places
    ).

% The type with the largest share sets the pace. Whichever is furthest behind comes first.
buildOrder_army(Name, Total) :-
    findall(Share-Type, ( buildOrder_mix(Type, Share), Share > 0, unlocked(Type) ), Mix),
    max_member(MainShare-Main, Mix),
    count(Main, Mains),
    findall(Progress-(Most*Type),
            ( member(Share-Type, Mix),
              count(Type, N),
              Progress is N / Share,
              (   costs(name: Type, gas: 0),
                  buildOrder_is_rich
              ->  Most is N + 3
              ;   Most is min(N + 3, ceiling((Mains + 3) * Share / MainShare))
              ),
              N < Most
            ),
            Candidates),
    keysort(Candidates, Sorted),
    member(_-(Total*Name), Sorted).

buildOrder_mix(Type, Share) :-
    mix(Type, Share),
    (   number(Share),
        atom(Type),
        count(type: Type)
    ->  true
    ;   throw(not_a_mix(mix(Type, Share)))
    ).

buildOrder_is_rich :-
    resources(minerals: Minerals),
    Minerals > 500.

buildOrder_surplus(Name) :-
    buildOrder_is_rich,
    buildOrder_basics(_, Hall, _, Refinery),
    finished(Hall, Halls),
    resources(gas: Gas, usedSupply: Used),
    once(( buildOrder_army(Type, _), costs(name: Type, gas: Price, required: [Maker|_]) )),
    (   Gas < Price
    ->  Name-Most = Refinery-(2 * Halls)
    ;   Used < 190,
        \+ freeProducer(type: Maker),
        (   Maker == larva
        ->  Name-Most = Hall-6
        ;   isA(Maker, building),
            Name-Most = Maker-(3 * Halls)
        )
    ),
    count(Name, N),
    N < Most,
    finished(Name, N).
