/** <module> Going around danger

For units, as in `act(Action) :- enemyStart(X, Y), moveSafely(X, Y, Action).`
*/

%!  moveSafely(+X, +Y, -Action) is det.
%
%   The next step on the way to a cell, around danger. Do it in each cycle.

moveSafely(X, Y, Action) :-
    (   waypoint(X, Y, NextX, NextY)
    ->  Action = [planRoute(X, Y), move(NextX, NextY)]
    ;   Action = [planRoute(X, Y), move(X, Y)]
    ).
