fighting :- nearestEnemy(_, Distance) & Distance < 7 & not order(none, _, _, _, _, _).
near(X, Y) :- status(_, _, _, _, _, A, B, _) & math.abs(X - A) + math.abs(Y - B) < 5.

// An attack on a place fights whatever is met on the way.
+!go(X, Y) : not fighting & not near(X, Y) <- attack(X, Y).
+!go(_, _).
