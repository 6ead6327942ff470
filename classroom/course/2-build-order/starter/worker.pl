act(build(Type)) :- mining, posted(next, Type-Wanted), count(Type, N), N < Wanted.
act(gather(Field)) :- condition(idle), harvesters(Field, Assigned, 2), Assigned =< 2.

mining :- order(gather, Field, _, _, _, _), harvesters(Field, _, 2).
