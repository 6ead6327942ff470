:- module(sc2eis_named_arguments,
          [ is_named/2,                 % @Goal, +Place
            has_names/1,                % @Goal
            has_open_name/1,            % @Goal
            by_position/3,              % +Goal, -Kind, -Terms
            named_reader/4,             % +Goal, +Layout, +Place, -Call
            check_unnamed/1             % +Goal
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3]).
:- use_module('../runtime/state/belief_store', [late_belief/2]).
:- use_module('../runtime/state/percept_readers').
:- use_module(checks/literals, [check_percept/4]).
:- use_module(layout).
:- use_module(lint, [complain/3]).
:- use_module(programs, [feature/2, library_file/1, own/3, seal/1]).
:- use_module(reads).
:- use_module(vocabulary).

/** <module> Percepts and knowledge by their arguments' names

A goal such as `enemy(type: T, x: X)` calls a predicate that is made here for that set of names.
The arguments that are left out are that predicate's own variables, so nothing can group by them.
A goal that is built at run time adds no predicate, which a checkpoint would lack.
*/

%!  is_named(@Goal, +Place) is semidet.
%
%   Goal reads a percept or knowledge by names. The program's own predicate wins, except in a
%   library, which cannot know what short names, such as base/2, its users have taken.

is_named(Goal, place(Program, File, _)) :-
    has_names(Goal),
    \+ feature(Program, plain),
    (   library_file(File)
    ->  true
    ;   functor(Goal, Name, Arity),
        \+ own(Name, Arity, Program),
        \+ late_belief(Goal, _)
    ).

%!  has_names(@Goal) is semidet.
%
%   Goal is called as a percept or knowledge is, and each of its arguments is `Name: Value`.

has_names(Goal) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    Arguments = [_|_],
    maplist(subsumes_term(_:_), Arguments),
    \+ \+ named_term(Name, _, _).

%!  has_open_name(@Goal) is semidet.
%
%   One of the names is a variable.

has_open_name(Goal) :-
    arg(_, Goal, Name:_),
    var(Name),
    !.

%!  by_position(+Goal, -Kind, -Terms:list) is det.
%
%   Goal holds if one of Terms does. There is one for each arity that has all of Goal's names.
%
%   @throws problem(Kind, Subjects) for a wrong or repeated name.

by_position(Goal, Kind, Terms) :-
    forall(name_problem(Goal, Problem), throw(Problem)),
    named_values(Goal, Name, Given),
    findall(Term-Pairs, named_term(Name, Term, Pairs), Forms),
    last(Forms, Longest-_),
    declared(Kind, Longest, _, _),
    !,
    foldl(filled(Given), Forms, Terms, []).

named_values(Goal, Name, Given) :-
    Goal =.. [Name|Arguments],
    maplist(as_pair, Arguments, Given).

as_pair(Name:Value, Name-Value).

name_problem(Goal, problem(Kind, [Name, Wrong, choices(Known)])) :-
    named_values(Goal, Name, Given),
    pairs_keys(Given, Names),
    known_names(Name, Known),
    append(_, [Wrong|Later], Names),
    (   \+ ( atom(Wrong), memberchk(Wrong, Known) )
    ->  Kind = unknown_argument
    ;   member(Other, Later),
        Other == Wrong
    ->  Kind = repeated_argument
    ).

known_names(Name, Known) :-
    findall(Pairs, named_term(Name, _, Pairs), Forms),
    last(Forms, All),
    pairs_keys(All, Known).

filled(Given, Term-Pairs, Terms, Tail) :-
    (   maplist(among(Pairs), Given)
    ->  Terms = [Term|Tail]
    ;   Terms = Tail
    ).

among(Pairs, Pair) :-
    memberchk(Pair, Pairs).

%!  named_reader(+Goal, +Layout, +Place, -Call) is det.
%
%   Call reads what Goal names, and has no variables but those of Goal.

named_reader(Goal, none, _, sc2eis_named_arguments:read_by_names(Goal)) :-
    !,
    by_position(Goal, _, _).
named_reader(Goal, Layout, Place, sc2eis_named_arguments:Call) :-
    forall(name_problem(Goal, Problem), complain(Layout, Place, Problem)),
    by_position(Goal, Kind, Terms),
    forall(member(Term, Terms),
           ( count_as_unread(Term, Goal),
             check_percept(Kind, Term, Layout, Place),
             note_reads(Term, Layout)
           )),
    named_values(Goal, Name, Given),
    keysort(Given, Sorted),
    pairs_keys_values(Sorted, Names, Values),
    atomic_list_concat([Name|Names], ' ', Predicate),
    site(Layout, Place, Site),
    Call =.. [Predicate, Site|Values],
    (   current_predicate(_, Call)
    ->  true
    ;   add_reader(Predicate, Name, Names)
    ).

read_by_names(Goal) :-
    by_position(Goal, Kind, Terms),
    any_of(Terms, Kind, none, Read),
    call(Read).

add_reader(Predicate, Name, Names) :-
    pairs_keys_values(Given, Names, Values),
    maplist(as_pair, Arguments, Given),
    Goal =.. [Name|Arguments],
    by_position(Goal, Kind, Terms),
    any_of(Terms, Kind, Site, Body),
    Head =.. [Predicate, Site|Values],
    assertz((Head :- Body)),
    seal(Head).

any_of([Term|Terms], Kind, Site, Body) :-
    reader(Kind, Term, Site, Read),
    (   Terms == []
    ->  Body = Read
    ;   Body = (Read ; Others),
        any_of(Terms, Kind, Site, Others)
    ).

%!  check_unnamed(+Goal) is det.
%
%   @throws problem(Kind, Subjects) if Goal is a percept or knowledge in which only some arguments
%   have names, or in which `Name:-1` was read as a rule.

check_unnamed(Goal) :-
    (   compound(Goal),
        compound_name_arity(Goal, Name, _),
        \+ \+ named_term(Name, _, _)
    ->  (   arg(_, Goal, Argument),
            nonvar(Argument),
            Argument = (Field :- Value),
            atom(Field)
        ->  throw(problem(name_and_minus, [Field, Value]))
        ;   arg(_, Goal, Argument),
            starts_with_name(Argument)
        ->  known_names(Name, Known),
            throw(problem(unnamed_argument, [Name, choices(Known)]))
        ;   true
        )
    ;   true
    ).

% Prolog reads `x: X + 1` as `(x: X) + 1`.
starts_with_name(Argument) :-
    compound(Argument),
    (   Argument = Name:_
    ->  atom(Name)
    ;   compound_name_arguments(Argument, Operator, [Left, _]),
        current_op(_, yfx, Operator),
        starts_with_name(Left)
    ).
