% Every SCV runs this program. In each cycle it does the first action that is possible.

% Agents take turns, so once one SCV has chosen to build, the count has gone up for the rest.
act(build(Type)) :-
    free, posted(build, Type-Wanted), count(Type, N), N < Wanted.

% Now and then, see to a building whose builder has died. An add-on builds itself.
act(repair(Building)) :-
    every(2), maybe(0.1), free,
    underConstruction(id: Building, builderId: -1), friendly(Building, Type),
    \+ isA(Type, techLab), \+ isA(Type, reactor).

% Fill up a refinery. It is the only source that wants three workers.
act(gather(Refinery)) :-
    free, harvesters(Refinery, Assigned, 3), Assigned < 3.

% When idle, go to the closest field that has room, or else to any.
act(gather(Field)) :-
    condition(idle),
    closest(X, Y, (field(Field, X, Y, Assigned, Wanted), Assigned < Wanted)).
act(gather(Field)) :-
    condition(idle), closest(X, Y, field(Field, X, Y, _, _)).

% Leave a crowded field for an empty one.
act(gather(Field)) :-
    every(5), order(primary: gather, targetId: Mine), harvesters(Mine, Crowd, 2), Crowd > 2,
    closest(X, Y, field(Field, X, Y, 0, _)).

field(Field, X, Y, Assigned, Wanted) :-
    harvesters(Field, Assigned, Wanted), mineralField(id: Field, x: X, y: Y).

% An SCV can be spared if it is idle or on its way to a mineral field.
free :- condition(idle).
free :- order(primary: gather, targetId: Field), harvesters(Field, _, 2).
