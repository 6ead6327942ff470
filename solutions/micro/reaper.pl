% Fire when the weapon is ready and no zealot is close, and otherwise keep away.

act(move(X, Y)) :-
    nearestEnemy(_, Distance),
    ( Distance =< 2 ; Distance =< 5, condition(coolingDown) ),
    aggregate_all(max(Worth, ToX-ToY), refuge(ToX, ToY, Worth), max(_, X-Y)).
act(attack(Id)) :- aggregate_all(min(Left, Each), enemyInRange(Each, Left), min(_, Id)).
act(attack(Id)) :- nearestEnemy(Id, _).

% A cell nearby is good if it is far from every zealot, and better if it is far from the edge.
refuge(X, Y, Worth) :-
    position(MyX, MyY),
    member(StepX-StepY, [3-0, 2-2, 0-3, -2-2, -3-0, -2-(-2), 0-(-3), 2-(-2)]),
    X is MyX + StepX, Y is MyY + StepY,
    aggregate_all(min(D), ( enemy(type: zealot, x: A, y: B), distance(X, Y, A, B, D) ), Gap),
    distance(X, Y, 68, 68, Out),
    Worth is Gap - Out * Out / 200.
