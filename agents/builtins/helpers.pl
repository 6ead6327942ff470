:- module(sc2eis_helpers,
          [ condition/1,                % ?Condition
            position/2,                 % ?X, ?Y
            distance/5,                 % +X1, +Y1, +X2, +Y2, -Distance
            distanceTo/3,               % +X, +Y, -Distance
            closest/3,                  % -X, -Y, :Goal
            closestTo/5,                % +FromX, +FromY, -X, -Y, :Goal
            towards/7,                  % +FromX, +FromY, +ToX, +ToY, +Distance, -X, -Y
            possible/1,                 % +Action
            reserve/1                   % +Product
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../runtime/deciding', [would_do/2]).
:- use_module('../runtime/sleeping').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/percept_readers', []).
:- use_module('../runtime/turns', [withhold/2]).

/** <module> The unit, distances, money and what is possible

Distances are straight lines, in cells.
*/

:- meta_predicate
    closest(?, ?, 0),
    closestTo(+, +, ?, ?, 0).

%!  condition(?Condition) is nondet.
%
%   This unit is in Condition, such as `idle` or `constructing`. A manager is in none.

condition(Condition) :-
    current(agent, Agent),
    local_facts(Agent, status, conditions, [Status]),
    fields(status, Status, [conditions=Conditions]),
    (   atom(Condition)
    ->  memberchk(Condition, Conditions)
    ;   member(Condition, Conditions)
    ).

%!  position(?X, ?Y) is semidet.
%
%   The cell that this unit is on. Fails for a manager.

position(X, Y) :-
    current(agent, Agent),
    local_facts(Agent, status, [Status]),
    fields(status, Status, [x=X, y=Y]).

%!  distance(+X1, +Y1, +X2, +Y2, -Distance) is det.
%
%   The distance between two cells.

distance(X1, Y1, X2, Y2, Distance) :-
    Distance is sqrt((X1 - X2) ** 2 + (Y1 - Y2) ** 2).

%!  distanceTo(+X, +Y, -Distance) is semidet.
%
%   The distance from this unit to a cell. Fails for a manager.

distanceTo(X, Y, Distance) :-
    position(MyX, MyY),
    distance(MyX, MyY, X, Y, Distance).

%!  closest(-X, -Y, :Goal) is nondet.
%
%   The solutions of Goal, which gives X and Y, closest to this unit first:
%   `closest(X, Y, own(Id, barracks, X, Y))`. Fails for a manager.

closest(X, Y, Goal) :-
    position(MyX, MyY),
    closestTo(MyX, MyY, X, Y, Goal).

%!  closestTo(+FromX, +FromY, -X, -Y, :Goal) is nondet.
%
%   Like closest/3, measured from a cell.

closestTo(FromX, FromY, X, Y, Goal) :-
    term_variables(X-Y-Goal, Variables),
    findall(Distance-Variables,
            ( call(Goal),
              distance(FromX, FromY, X, Y, Distance)
            ),
            Solutions),
    keysort(Solutions, Sorted),
    member(_-Variables, Sorted).

%!  towards(+FromX, +FromY, +ToX, +ToY, +Distance, -X, -Y) is det.
%
%   The cell at Distance from the first cell in the direction of the second. A negative Distance
%   leads away from it.

towards(FromX, FromY, ToX, ToY, Distance, X, Y) :-
    distance(FromX, FromY, ToX, ToY, Whole),
    Share is Distance / max(Whole, 0.5),
    X is round(FromX + (ToX - FromX) * Share),
    Y is round(FromY + (ToY - FromY) * Share).

%!  possible(+Action) is semidet.
%
%   This entity can do the action, or list of actions, and act/1 would not skip it now. Nothing
%   is done.

possible(Action) :-
    current(agent, Agent),
    would_do(Agent, Action).

%!  reserve(+Product) is det.
%
%   Saves up for a type or an upgrade: until this agent's next cycle, its cost is withheld from
%   every other purchase on this host. Any agent may buy the product with it, which ends the
%   reservation. Many reservations of one product count as one.

reserve(Product) :-
    current(agent, Agent),
    stay_awake(Agent),
    (   atom(Product),
        Product \== '',
        withhold(Agent, Product)
    ->  true
    ;   throw(problem(word, [purchase, Product]))
    ).
