% This reaper stands its ground, which is just what a zealot hopes for.

act(attack(Enemy)) :- nearestEnemy(Enemy, _).
