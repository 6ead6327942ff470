% Marines and marauders fight what is near, and otherwise go where the commander says.

% Stim costs health, so use it only in a fight. It is skipped until it is researched.
act(ability(stim)) :-
    enemyInRange(_, _), \+ condition(stimmed),
    status(health: Health), Health >= 35.

% An attack on a place fights whatever is met on the way.
act(attack(X, Y)) :-
    posted(target, at(X, Y)),
    \+ ( nearestEnemy(_, Near), Near < 7, \+ condition(idle) ),
    distanceTo(X, Y, Distance), Distance > 4.
