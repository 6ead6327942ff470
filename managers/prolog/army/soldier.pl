/** <module> A member of a squad

For army units, whose manager loads `squads`. It loads `micro`, and otherwise follows the squad's order.
One that is far ahead of its squad goes back to it, and one without a weapon stays in the middle. Put
rules for abilities above the directive, so that they come first.
*/

:- dynamic soldier_squad/1.

%!  squadOrder(-Order) is semidet.
%
%   The order of this unit's squad.

squadOrder(Order) :-
    soldier_squad(Squad),
    posted(order(Squad), Order).

event :-
    received(_, join(Squad)),
    delete(soldier_squad(_)),
    insert(soldier_squad(Squad)).

act([]) :-                              % templar walk together to merge
    condition(morphing).
act(move(X, Y)) :-
    squadOrder(retreat(X, Y)),
    distanceTo(X, Y, Distance),
    Distance > 8.
act(attack(X, Y)) :-                    % so as not to be lured away
    squadOrder(wait(X, Y)),
    distanceTo(X, Y, Distance),
    Distance > 12,
    \+ bestTarget(_),
    \+ condition(coolingDown).

:- use_module(library(micro)).

act(Action) :-
    squadOrder(Order),
    soldier_destination(Order, X, Y),
    distanceTo(X, Y, Distance),
    Distance > 4,
    \+ condition(sieged),
    member(Action, [attack(X, Y), move(X, Y)]),
    possible(Action).

soldier_destination(wait(X, Y), X, Y).
soldier_destination(search(Places), X, Y) :-
    self(Me, _),
    length(Places, N),
    Index is Me mod N,
    nth0(Index, Places, X-Y).
soldier_destination(attack(GoalX, GoalY), X, Y) :-
    (   soldier_squad(Squad),
        posted(centre(Squad), CentreX-CentreY),
        soldier_regroups(GoalX, GoalY, CentreX, CentreY)
    ->  X-Y = CentreX-CentreY
    ;   X-Y = GoalX-GoalY
    ).

soldier_regroups(_, _, _, _) :-
    self(_, Type),
    \+ combat(type: Type).
soldier_regroups(GoalX, GoalY, CentreX, CentreY) :-
    distanceTo(CentreX, CentreY, Apart),
    Apart > 9,
    distanceTo(GoalX, GoalY, Mine),
    distance(CentreX, CentreY, GoalX, GoalY, Theirs),
    Mine < Theirs - 6.
