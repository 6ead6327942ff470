step(14, supplyDepot, 1).
step(16, barracks, 1).
step(16, refinery, 1).
step(19, orbitalCommand, 1).
step(19, commandCenter, 2).
step(19, supplyDepot, 2).
step(26, supplyDepot, 3).

event :-
    resources(usedSupply: Used),
    (   step(Supply, Type, Wanted), Used >= Supply, count(Type, N), N < Wanted
    ->  post(next, Type-Wanted), reserve(Type)
    ;   unpost(next)
    ).
