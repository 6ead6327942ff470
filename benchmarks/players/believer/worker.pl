% 19,000 beliefs, of which three change in each cycle.

:- dynamic seen/2, filled/1.

filled(0).

% A thousand at a time, since a cycle's work is limited.
event :-
    filled(Last), Last < 19000,
    First is Last + 1, Next is Last + 1000,
    forall(between(First, Next, Place), assertz(seen(Place, -1))),
    retract(filled(Last)), assertz(filled(Next)), !.

event :-
    gameframe(Loop),
    between(1, 3, N),
    Place is (Loop * 7919 + N * 6007) mod 19000 + 1,
    retract(seen(Place, _)),
    assertz(seen(Place, Loop)).
