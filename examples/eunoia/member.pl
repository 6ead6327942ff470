% What every fighting unit shares: its squad, and where that should be.

:- dynamic squad/1.

squad(garrison).

join(Squad) :- delete(squad(_)), insert(squad(Squad)).

event :- received(_, march), join(vanguard).
event :-
    every(1), ( posted(order(vanguard), _) -> true ; join(garrison) ),
    squad(Squad), position(X, Y), send(Squad, here(X, Y)).

% The squad's order, or the rally point. Whoever is far ahead of the others goes back to them.
destination(X, Y) :-
    squad(Squad), posted(order(Squad), at(GoalX, GoalY)), !,
    (   posted(centre(Squad), at(MidX, MidY)), distanceTo(MidX, MidY, Apart), Apart > 9,
        distanceTo(GoalX, GoalY, Mine), distance(MidX, MidY, GoalX, GoalY, Theirs), Mine < Theirs - 5
    ->  X-Y = MidX-MidY
    ;   X-Y = GoalX-GoalY
    ).
destination(X, Y) :- posted(rally, at(X, Y)).

advance(attack(X, Y)) :- every(0.5), destination(X, Y), distanceTo(X, Y, Far), Far > 4.

% The nearest enemy that this unit can hit.
foe(Type, X, Y, Distance) :- nearestEnemy(Id, Distance), enemy(Id, Type, _, _, _, _, _, X, Y, _, _).
