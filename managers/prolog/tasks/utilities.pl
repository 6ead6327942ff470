/** <module> Utilities

Loads `views`. Give each task a rule for `utility(Task, Score)`. A task with no score, or with 0 or
less, is not wanted.
*/

:- use_module(library(views)).

%!  curve(+Curve, +X, -Y) is det.
%
%   Maps 0..1 onto 0..1. The curves are `linear`, `power(Exponent)`, `logistic(Middle, Steepness)`,
%   `step(Threshold)` and `falling(Curve)`, which is 1 minus the curve.

curve(Curve, X, Y) :-
    (   utilities_curve(Curve, X, Y0)
    ->  Y = Y0
    ;   throw(unknown_curve(Curve))
    ).

utilities_curve(linear, X, X).
utilities_curve(power(Exponent), X, Y) :-
    Y is float(X) ** Exponent.
utilities_curve(logistic(Middle, Steepness), X, Y) :-
    Y is 1 / (1 + exp(Steepness * (Middle - X))).
utilities_curve(step(Threshold), X, Y) :-
    (   X >= Threshold
    ->  Y = 1
    ;   Y = 0
    ).
utilities_curve(falling(Curve), X, Y) :-
    curve(Curve, X, Rising),
    Y is 1 - Rising.

%!  weigh(+Considerations, -Score) is semidet.
%
%   The product of a list, in which each item is a number or `Figure:Curve`, the curve of the
%   normalised figure: `weigh([0.8, own(scv):falling(linear)], Score)`.

weigh([], 1).
weigh([Consideration|Others], Score) :-
    (   Consideration = Figure:Curve
    ->  normalised(Figure, Share),
        curve(Curve, Share, Weight)
    ;   Weight is Consideration
    ),
    weigh(Others, Rest),
    Score is Weight * Rest.

%!  ranked(-Tasks) is det.
%
%   The tasks that are wanted, the best first. Equal scores keep the order of their rules.

ranked(Tasks) :-
    findall(Score-Task, ( utility(Task, Score), Score > 0 ), Scored),
    sort(1, @>=, Scored, Sorted),
    pairs_values(Sorted, All),
    list_to_set(All, Tasks).
