% A queen stays at home: she fights what comes close, and otherwise injects larvae.

act(attack(Enemy)) :- nearestEnemy(Enemy, Distance), Distance < 7.
act(ability(injectLarva, Hatchery)) :-
    condition(idle), closest(X, Y, own(Hatchery, hatchery, X, Y)).
