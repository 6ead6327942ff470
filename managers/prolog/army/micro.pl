/** <module> Focus fire and kiting

For army units. A unit shoots its `bestTarget/1`, so that enemies die one after another and no shots are
wasted. While it reloads it steps back from an enemy of shorter range. It takes on an armed enemy that
comes near. With none near, these rules give no action, and those below them have their turn.
*/

%!  foe(-Type, -X, -Y, -Distance) is semidet.
%
%   The nearest visible enemy that this unit can hit.

foe(Type, X, Y, Distance) :-
    nearestEnemy(Id, Distance),
    enemy(id: Id, type: Type, x: X, y: Y).

act(attack(Target)) :-
    bestTarget(Target).
act(Action) :-
    foe(Type, X, Y, Distance),
    Distance < 10,
    combat(type: Type, range: Range),
    (   condition(coolingDown)
    ->  micro_reload(X, Y, Distance, Range, Action)
    ;   condition(attacking)
    ->  Action = []
    ;   Action = attack(X, Y)
    ).

micro_reload(FoeX, FoeY, Distance, FoeRange, Action) :-
    (   Distance =< FoeRange + 3,
        self(_, Type),
        combat(type: Type, range: Range),
        Range >= FoeRange + 2,
        position(MyX, MyY),
        towards(MyX, MyY, FoeX, FoeY, -2, X, Y),
        Action = move(X, Y)
    ;   Action = []
    ).
