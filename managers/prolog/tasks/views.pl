/** <module> Two views of the world

The figures are `minerals`, `gas`, `supplyUsed`, `supplyFree`, `minutes`, `expansions`, `enemyBases`,
`own(Kind)` and `enemy(Kind)`, for a type or a group. `own` counts as `count/2` does. `enemy` counts
each unit that has been seen, and has not been seen to die or to be a hallucination. Add figures with
rules for `figure(Name, Value)`, and give each its `cap(Figure, Most)`.
*/

:- dynamic views_seen/2.

%!  raw(+Figure, -Value) is semidet.
%
%   The figure as it is.

raw(Figure, Value) :-
    once(figure(Figure, Value0)),
    Value = Value0.

%!  normalised(+Figure, -Share) is semidet.
%
%   The figure as a share of its cap, from 0 to 1.

normalised(Figure, Share) :-
    raw(Figure, Value),
    (   cap(Figure, Most)
    ->  Share is max(0, min(1, Value / Most))
    ;   throw(no_cap_for(Figure))
    ).

cap(_, _) :-
    fail.

figure(minerals, Minerals) :-
    resources(Minerals, _, _, _).
figure(gas, Gas) :-
    resources(_, Gas, _, _).
figure(supplyUsed, Used) :-
    resources(_, _, Used, _).
figure(supplyFree, Free) :-
    resources(_, _, Used, Total),
    Free is Total - Used.
figure(minutes, Minutes) :-
    gameTime(Seconds),
    Minutes is Seconds / 60.
figure(own(Kind), N) :-
    count(Kind, N).
figure(expansions, N) :-
    aggregate_all(sum(Halls),
                  ( views_town_hall(Hall),
                    \+ ( isA(Hall, Base), Base \== Hall, unit(type: Base) ),     % that counts it
                    count(Hall, Halls)
                  ),
                  All),
    N is max(0, All - 1).
figure(enemy(Kind), N) :-
    aggregate_all(count, ( isA(Type, Kind), views_seen(Type, _) ), N).
figure(enemyBases, N) :-
    aggregate_all(count, ( views_town_hall(Hall), views_seen(Hall, _) ), N).

views_town_hall(Type) :-
    stats(type: Type, traits: Traits),
    memberchk(townHall, Traits).

event :-
    killed(Id, _),
    delete(views_seen(_, Id)).
event :-
    every(0.5),
    enemy(Id, Type, _, _, _, Conditions, _, _, _, _, _),
    (   memberchk(hallucination, Conditions)
    ->  delete(views_seen(_, Id))
    ;   \+ views_seen(Type, Id),
        delete(views_seen(_, Id)),      % it may have morphed
        insert(views_seen(Type, Id))
    ).
event :-
    every(5),                           % a building can be destroyed out of sight
    views_seen(Type, Id),
    isA(Type, building),
    \+ enemy(Id, _, _, _, _, _, _, _, _, _, _),
    delete(views_seen(Type, Id)).
