:- use_module(library(danger)).

% Storm the most crowded square of 3 by 3 in reach. Chance keeps the templar from all picking one.
act(ability(psionicStorm, X, Y)) :-
    self(type: highTemplar), status(energy: Energy), Energy >= 75, maybe(0.4),
    findall(Square, squareInReach(Square), Squares), msort(Squares, All), clumped(All, Crowds),
    transpose_pairs(Crowds, Ranked), last(Ranked, N-(X-Y)), N >= 3, post(storm(X-Y), cast, 3).
act(Action) :- self(type: highTemplar), status(energy: Energy), Energy < 75, flee(Action).
act(morph(archon)) :- self(type: highTemplar), status(energy: Energy), Energy < 15.

squareInReach(X-Y) :-
    enemy(type: Type, x: A, y: B), distanceTo(A, B, Distance), Distance < 11, isA(Type, army),
    X is A // 3 * 3 + 1, Y is B // 3 * 3 + 1, \+ posted(storm(X-Y), _).

:- use_module(library(soldier)).
