act(build(supplyDepot)) :- count(supplyDepot, 0), resources(usedSupply: Used), Used >= 14.
act(gather(Field)) :- condition(idle), emptiest(Field, _).
act(gather(Field)) :-
    order(primary: gather, targetId: Mine), harvesters(Mine, Here, _),
    emptiest(Field, There), Here > There + 1.

emptiest(Field, Fewest) :- aggregate_all(min(N, F), harvesters(F, N, _), min(Fewest, Field)).
