% Go to the executor's target, but do not break off a fight for it.

act(attack(X, Y)) :-
    posted(target, X-Y), distanceTo(X, Y, Far), Far > 4,
    ( condition(idle) -> true ; \+ ( nearestEnemy(_, Near), Near < 7 ) ).
