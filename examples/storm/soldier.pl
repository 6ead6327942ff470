act(ability(psionicStorm, X, Y)) :-
    self(_, highTemplar), foe(Type, FoeX, FoeY, Distance), Distance < 10, isA(Type, army),
    \+ posted(storm, _), position(MyX, MyY), towards(MyX, MyY, FoeX, FoeY, Distance + 2, X, Y),
    possible(ability(psionicStorm, X, Y)), post(storm, cast, 1).
act(morph(archon)) :- self(_, highTemplar), status(energy: Energy), Energy < 30.

:- use_module(library(soldier)).
