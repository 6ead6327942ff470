% Run to the prey, unless there is a fight to finish first.

act([]) :- \+ condition(idle), nearestEnemy(_, Distance), Distance < 7.
act(attack(X, Y)) :- posted(prey, X-Y), distanceTo(X, Y, Distance), Distance > 4.
