% A drone that builds becomes the building, and its agent ends when that is finished.

act(build(Type)) :- mining, posted(build, Type-Wanted), count(Type, N), N < Wanted.
act(gather(Extractor)) :- mining, harvesters(Extractor, Assigned, 3), Assigned < 3.
act(gather(Field)) :- condition(idle), between(1, 4, Most), field(Field, Most).
act(gather(Field)) :- every(5), crowded, field(Field, 1).

% The closest field that has fewer than Most drones.
field(Field, Most) :-
    closest(X, Y, (harvesters(Field, N, 2), N < Most, mineralField(id: Field, x: X, y: Y))).

mining  :- order(primary: gather, targetId: Field), harvesters(Field, _, 2).
crowded :- order(primary: gather, targetId: Field), harvesters(Field, N, 2), N > 2.
