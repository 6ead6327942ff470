/** <module> Keeping out of danger

For units. It has no rules that act, so use it in your own, as in
`act(Action) :- status(health: H), H < 20, flee(Action).`
*/

%!  dangerAt(+X, +Y, +Layer, -Damage) is det.
%
%   The damage in a second that a unit could take at any cell. Layer is `ground` or `air`.

dangerAt(X, Y, Layer, Damage) :-
    EvenX is floor(X / 2) * 2,
    EvenY is floor(Y / 2) * 2,
    (   danger(EvenX, EvenY, Ground, Air)
    ->  memberchk(Layer-Damage, [ground-Ground, air-Air])
    ;   Damage = 0
    ).

%!  flee(-Action) is semidet.
%
%   The way out, while this unit is in danger.

flee(move(X, Y)) :-
    safePlace(X, Y).
