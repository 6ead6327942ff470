act(attack(Enemy)) :- nearestEnemy(Enemy, _).
act(attack(X, Y)) :- enemyStart(X, Y).
