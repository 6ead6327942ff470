event :- nearestEnemy(Id, _), delete(target(_)), insert(target(Id)).

act(move(X, Y)) :- target(Id), enemy(Id, _, _, _, _, _, _, X, Y, _, _).
