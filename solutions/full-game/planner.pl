step(0, supplyDepot, N) :-
    resources(usedSupply: Used), count(barracks, Barracks), count(commandCenter, Bases),
    N is min(22, ceiling((Used + 2 + 2 * Barracks - 15 * Bases) / 8)).
step(16, barracks, 1).
step(19, commandCenter, 2).
step(22, barracks, 3).
step(30, refinery, 1).
step(34, engineeringBay, 1).
step(40, barracks, 6).
step(65, barracks, 9).
step(100, commandCenter, 3).

event :-
    resources(usedSupply: Used),
    (   step(Supply, Type, Wanted), Used >= Supply, count(Type, N), N < Wanted
    ->  post(next, Type-Wanted), reserve(Type)
    ;   unpost(next)
    ).
