% What every fighting unit shares: its squad, and where that should be.

:- dynamic squad/1, lookout/2.

squad(garrison).

join(Squad) :- delete(squad(_)), insert(squad(Squad)).

event :- received(_, march), join(vanguard).
event :-
    every(1), ( posted(order(vanguard), _) -> true ; join(garrison) ),
    \+ lookout(_, _), squad(Squad), position(X, Y), send(Squad, here(X, Y)).

% One marine in three leaves its squad to search the places that have not been seen.
event :-
    every(2), self(Me, marine), Me mod 3 =:= 0,
    \+ ( lookout(X, Y), posted(unseen, Places), memberchk(X-Y, Places) ), delete(lookout(_, _)),
    posted(unseen, Places), random_member(X-Y, Places), insert(lookout(X, Y)).

% The squad's order, or the rally point. Whoever is far ahead of the others goes back to them.
destination(X, Y) :- lookout(X, Y), !.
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
foe(Type, X, Y, Distance) :- nearestEnemy(Id, Distance), enemy(id: Id, type: Type, x: X, y: Y).
