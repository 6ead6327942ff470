:- module(sc2eis_goal_checks,
          [ check_query/4,              % +Fragment, +Program, +Given, +Bindings
            check_percept/2,            % +Fragment, +Program
            check_action/3              % +Call, +Site, +Program
          ]).
:- use_module('../../compiler/checks/clauses', [mention/4]).
:- use_module('../../compiler/checks/comparisons').
:- use_module('../../compiler/checks/own_names', [names_own/2]).
:- use_module('../../compiler/named_arguments', [has_names/1]).
:- use_module('../../compiler/vocabulary', [declared/4]).
:- use_module('../runtime/percepts', [percept_problem/2, spelt/2]).
:- use_module(source).

/** <module> Finds what is legal in GOAL and yet cannot work as it was meant
*/

%!  check_query(+Fragment, +Program, +Given, +Bindings) is det.
%
%   The variables of Given may be bound before the query is asked.

check_query(fragment(Query, Layout, Site), Program, Given, Bindings) :-
    check_comparisons(Query, Layout, place(Program, Site, act/1), Given, Bindings).

%!  check_percept(+Fragment, +Program) is det.

check_percept(Fragment, Program) :-
    Fragment = fragment(Percept, Layout, Site),
    (   has_names(Percept)
    ->  functor(Percept, Name, _),
        object(Fragment, Program, problem(named_percept, [Name]))
    ;   forall(percept_problem(Percept, Problem), object(Fragment, Program, Problem)),
        forall(names_own(Percept, Name), mention_name(Name, Layout, place(Program, Site, none)))
    ).

%!  check_action(+Call, +Site, +Program) is det.

check_action(Call, Site, Program) :-
    forall(( copy_term(Call, Action),
             declared(action, Action, _, [Name-Sort|_]),
             memberchk(Sort, [unitType, upgrade])
           ),
           mention_name(Name, 0-0, place(Program, Site, none))).

mention_name(Name, Layout, Place) :-
    (   atom(Name),
        Layout \== none,
        spelt(Atom, Name)
    ->  mention(Layout, Place, own_name, [Atom])
    ;   true
    ).
