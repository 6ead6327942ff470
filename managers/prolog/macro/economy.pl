/** <module> Mining, and each race's macro ability

For workers, town halls and queens. A worker goes to the closest field that has room, moves on from a
crowded one, and fills the gas buildings unless gas is piling up or few are left to mine. An SCV finishes
a building whose builder has died. An orbital calls down MULEs, a nexus gives chrono boost to a building
at work, research first, and a queen injects the closest hatchery.

Define `enoughGas` to take the workers off gas sooner, and `keepEnergy(Energy)` to leave some for other uses.
*/

enoughGas :-
    resources(minerals: Minerals, gas: Gas),
    Gas > 200 + Minerals.
enoughGas :-
    count(worker, Workers),
    aggregate_all(sum(Wanted), ( harvesters(wanted: Wanted), Wanted == 3 ), Places),
    Workers < 9 + Places.

keepEnergy(0).

act(Action) :-
    self(_, Type),
    (   isA(Type, worker)
    ->  economy_work(Action)
    ;   economy_ability(Type, Action)
    ).

economy_work(gather(Field)) :-
    condition(idle),
    (   posted(raid, _)
    ->  Room = inf
    ;   member(Room, [2, 3, 4, inf])
    ),
    economy_field(Room, Field).
economy_work(Action) :-
    every(2),
    order(primary: gather, targetId: Source),
    harvesters(Source, Assigned, Wanted),
    economy_change(Wanted, Assigned, Action).

economy_change(2, _, repair(Building)) :-
    self(_, scv),
    underConstruction(id: Building, builderId: -1),
    friendly(Building, Type),
    costs(name: Type, required: [scv|_]),
    maybe(0.15).                        % or all would go at once
economy_change(2, _, gather(Refinery)) :-
    harvesters(Refinery, Assigned, 3),
    Assigned < 3,
    own(id: Refinery, x: X, y: Y),
    distanceTo(X, Y, Distance),
    Distance < 14,
    \+ enoughGas.
economy_change(2, Assigned, gather(Field)) :-
    Assigned > 2,
    \+ posted(raid, _),                 % the way to another base may lead through it
    economy_field(2, Field).
economy_change(3, Assigned, gather(Field)) :-
    (   Assigned > 3
    ->  true
    ;   resources(gas: Gas),            % less would be spent before the worker came back
        Gas > 100,
        once(enoughGas)
    ),
    between(2, 3, Room),
    economy_field(Room, Field).

% The closest with fewer than Room workers.
economy_field(Room, Field) :-
    once(closest(X, Y, ( harvesters(Field, Assigned, 2),
                         Assigned < Room,
                         mineralField(id: Field, x: X, y: Y)
                       ))).

economy_ability(orbitalCommand, ability(calldownMule, Field)) :-
    economy_can_spare(calldownMule),
    aggregate_all(max(Amount, Id),
                  ( harvesters(id: Id, wanted: 2), mineralField(id: Id, amount: Amount) ),
                  max(_, Field)).
economy_ability(nexus, ability(chronoBoost, Building)) :-
    economy_can_spare(chronoBoost),
    every(1),
    once(( member(Maker, [forge, twilightCouncil, cyberneticsCore, roboticsBay, roboticsFacility,
                          stargate, nexus, gateway]),
           own(id: Building, type: Maker),
           \+ freeProducer(id: Building),
           \+ posted(boosted(Building), _)
         )),
    own(type: pylon),                   % before that, it would only bring on a supply block
    post(boosted(Building), true, 20).
economy_ability(queen, ability(injectLarva, Hatchery)) :-
    economy_can_spare(injectLarva),
    condition(idle),
    once(closest(X, Y, ( isA(Type, hatchery),
                         own(Hatchery, Type, X, Y),
                         \+ posted(injected(Hatchery), _)
                       ))),
    distanceTo(X, Y, Distance),
    Seconds is 27 + Distance / 3,
    post(injected(Hatchery), true, Seconds).

economy_can_spare(Ability) :-
    costs(name: Ability, supplyOrEnergy: Cost),
    status(energy: Energy),
    forall(keepEnergy(Kept), Energy >= Cost + Kept).
