% An SCV mines, and bids for buildings by how near it is to the town hall that asks.

:- include(bids).

worth(_, Hall, Value) :-
    spare, distanceToUnit(Hall, Far), Far < 25,
    ( condition(idle) -> Value is 20 - Far ; Value is -Far ).

perform(expand, build(commandCenter)).
perform(build(Type), build(Type)).

% If it dies on its way, the task is offered again.
underway(_) :- condition(constructing), self(Me, _), \+ underConstruction(_, Me, _, _, _, _).

% Now and then, see to a building whose builder has died. An add-on builds itself.
act(repair(Building)) :-
    every(3), maybe(0.1), spare,
    underConstruction(Building, -1, _, _, _, _), friendly(Building, Type),
    \+ isA(Type, techLab), \+ isA(Type, reactor).
act(gather(Refinery)) :-
    every(1), spare, \+ gasToSpare, harvesters(Refinery, Assigned, 3), Assigned < 3,
    distanceToUnit(Refinery, Far), Far < 20.
act(gather(Field)) :- condition(idle), every(0.5), between(2, 4, Most), field(Field, Most).
act(gather(Field)) :- every(4), mining(Crowd), Crowd > 2, field(Field, 2).
act(gather(Field)) :-
    every(4), order(gather, Source, _, _, _, _), harvesters(Source, _, 3), gasToSpare, field(Field, 3).

% The closest field that has fewer than Most workers.
field(Field, Most) :-
    closest(X, Y, (harvesters(Field, N, 2), N < Most, mineralField(Field, _, X, Y, _))).

distanceToUnit(Id, Distance) :- own(Id, _, X, Y), distanceTo(X, Y, Distance).

mining(Crowd) :- order(gather, Field, _, _, _, _), harvesters(Field, Crowd, 2).

spare :- \+ assigned(_), ( condition(idle) -> true ; mining(_) ).

gasToSpare :- resources(Minerals, Gas, _, _), Gas > 350 + Minerals.
