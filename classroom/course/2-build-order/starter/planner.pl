% step(Supply, Type, N): from this much supply on, we want N of Type.
step(14, supplyDepot, 1).

% Post the first step that is due and not yet taken.
event :-
    resources(_, _, Used, _),
    (   step(Supply, Type, Wanted), Used >= Supply, count(Type, N), N < Wanted
    ->  post(next, Type-Wanted)
    ;   unpost(next)
    ).
