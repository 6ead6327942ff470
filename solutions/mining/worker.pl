act(build(supplyDepot)) :- count(supplyDepot, 0), resources(_, _, Used, _), Used >= 14.
act(gather(Field)) :- condition(idle), emptiest(Field, _).
act(gather(Field)) :-
    order(gather, Mine, _, _, _, _), harvesters(Mine, Here, _),
    emptiest(Field, There), Here > There + 1.

emptiest(Field, Fewest) :- aggregate_all(min(N, F), harvesters(F, N, _), min(Fewest, Field)).
