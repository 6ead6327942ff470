% An SCV mines, and bids for buildings by how near it is to the town hall that asks.

:- include(bids).

worth(_, Hall, Value) :-
    spare, distanceToUnit(Hall, Far), Far < 25,
    ( condition(idle) -> Value is 20 - Far ; Value is -Far ).

perform(expand, build(commandCenter)).
perform(build(Type), build(Type)).

% If it dies on its way, the task is offered again.
underway(_) :- condition(constructing), self(Me, _), \+ underConstruction(builderId: Me).

% Now and then, see to a building whose builder has died. An add-on builds itself.
act(repair(Building)) :-
    every(3), maybe(0.1), spare,
    underConstruction(id: Building, builderId: -1), friendly(Building, Type),
    \+ isA(Type, techLab), \+ isA(Type, reactor).
act(gather(Refinery)) :-
    every(1), spare, \+ gasToSpare, harvesters(Refinery, Assigned, 3), Assigned < 3,
    distanceToUnit(Refinery, Far), Far < 20.
act(gather(Field)) :- condition(idle), every(0.5), between(2, 4, Most), field(Field, Most).
act(gather(Field)) :- every(4), mining(Crowd), Crowd > 2, field(Field, 2).
act(gather(Field)) :-
    every(4), order(primary: gather, targetId: Source), harvesters(Source, _, 3),
    gasToSpare, field(Field, 3).

% The closest field that has fewer than Most workers.
field(Field, Most) :-
    closest(X, Y, (harvesters(Field, N, 2), N < Most, mineralField(id: Field, x: X, y: Y))).

distanceToUnit(Id, Distance) :- own(Id, _, X, Y), distanceTo(X, Y, Distance).

mining(Crowd) :- order(primary: gather, targetId: Field), harvesters(Field, Crowd, 2).

spare :- \+ assigned(_), ( condition(idle) -> true ; mining(_) ).

gasToSpare :- resources(minerals: Minerals, gas: Gas), Gas > 350 + Minerals.
