% A medivac stays over its squad, and heals by itself.

:- include(member).

act(attack(X, Y)) :-
    every(1), squad(Squad), posted(centre(Squad), at(X, Y)), distanceTo(X, Y, Far), Far > 3.
