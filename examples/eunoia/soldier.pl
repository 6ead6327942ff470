% Infantry: stim, step back while reloading, shoot the weakest enemy in range, and otherwise advance.

:- include(member).

act(ability(stim)) :-
    foe(Type, _, _, Distance), Distance =< 8, isA(Type, army), \+ condition(stimmed),
    status(health: Health), Health >= 40.
act(move(X, Y)) :-
    condition(coolingDown), \+ timerRunning(stepping),
    foe(Type, FoeX, FoeY, Distance), combat(type: Type, range: Range), Range < 4, Distance =< 3,
    position(MyX, MyY), towards(MyX, MyY, FoeX, FoeY, -2, X, Y), startTimer(stepping, 0.4).
act(attack(Weakest)) :-
    nearestEnemy(_, Distance), Distance < 9,
    aggregate_all(min(Vitality, Id), enemyInRange(Id, Vitality), min(Least, Weakest)), Least < 360.
act(attack(X, Y)) :- foe(Type, X, Y, Distance), Distance < 10, isA(Type, army), every(0.3).
act(Action) :- advance(Action).
