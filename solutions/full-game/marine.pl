act([]) :- \+ condition(idle), nearestEnemy(_, Distance), Distance < 7.
act(attack(X, Y)) :- posted(target, X-Y), distanceTo(X, Y, Distance), Distance > 5.
