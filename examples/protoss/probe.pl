% A probe only starts a building, and is then idle again. The connector finds a site with power.

act(build(Type)) :- spare, posted(build, Type-Wanted), count(Type, N), N < Wanted.
act(gather(Gas)) :- spare, harvesters(Gas, Assigned, 3), Assigned < 3.
act(gather(Field)) :-
    wantsField, between(0, 3, Crowd),
    closest(X, Y, (harvesters(Field, Crowd, 2), mineralField(id: Field, x: X, y: Y))),
    ( condition(idle) ; Crowd == 0 ).

spare :- condition(idle).
spare :- order(primary: gather, targetId: Field), harvesters(Field, _, 2).

wantsField :- condition(idle).
wantsField :-
    every(5), order(primary: gather, targetId: Field), harvesters(Field, Crowd, 2), Crowd > 2.
