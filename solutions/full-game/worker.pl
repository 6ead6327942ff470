act(build(Type)) :-
    mining(_), posted(next, Type-Wanted), count(Type, N), N < Wanted.
act(gather(Gas)) :- mining(_), harvesters(Gas, Assigned, 3), Assigned < 3.
act(gather(Field)) :-
    aggregate_all(min(N, F), harvesters(F, N, 2), min(Fewest, Field)),
    ( condition(idle) ; mining(Here), Here > Fewest + 1 ).

mining(Crowd) :- order(primary: gather, targetId: Field), harvesters(Field, Crowd, 2).
