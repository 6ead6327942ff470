:- module(sc2eis_clauses,
          [ written/6,                  % ?Head, ?Program, ?Body, ?Bindings, ?Layout, ?File
            keep_clauses/2,             % +Program, +Items
            forget_clauses/0,
            goal_in/5,                  % +Body, +Layout, +Place, -Goal, -Where
            goal_arguments/3,           % @Goal, +Program, -Positions
            changes/2,                  % +Body, ?Fact
            is_change/1,                % +Operation
            mention/4                   % +Layout, +Place, +Kind, +Subjects
          ]).
:- use_module(library(lists), [member/2, nextto/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../../runtime/reports', [emit/1, problem_fields/2]).
:- use_module('../allowed', [allowed/2]).
:- use_module('../layout').
:- use_module('../lint', [facts_in/2, problem_site/4]).
:- use_module('../named_arguments', [by_position/3, has_open_name/1, is_named/2]).
:- use_module('../programs', [language/2, own/3]).

/** <module> The programs as they are written, until the whole bot has been checked
*/

%!  written(?Head, ?Program, ?Body, ?Bindings, ?Layout, ?File) is nondet.
%
%   A clause of Program, in the order of its text. Layout is that of the whole clause.

:- dynamic written/6.

%!  keep_clauses(+Program, +Items:list) is det.
%!  forget_clauses is det.
%
%   Items are as read_program/3 gives them.

keep_clauses(Program, Items) :-
    forall(nextto(names(Bindings), clause(Head, Body, Layout, File), Items),
           assertz(written(Head, Program, Body, Bindings, Layout, File))).

forget_clauses :-
    retractall(written(_, _, _, _, _, _)).

%!  goal_in(+Body, +Layout, +Place, -Goal, -Where) is nondet.
%
%   Each goal of Body at any depth, as own(Term) for the program's predicates, given(Term) for all
%   others, with its arguments by position, or `unknown`. Where is in(Layout, Names), with the names
%   of the goals around it.

goal_in(Body, Layout, Place, Goal, Where) :-
    goal_in(Body, Layout, [], Place, Goal, Where).

goal_in(Term, Layout, Around, Place, Goal, Where) :-
    Place = place(Program, _, _),
    (   goal_arguments(Term, Program, Positions)
    ->  functor(Term, Name, _),
        (   Name \== (','),
            Goal-Where = given(Term)-in(Layout, Around)
        ;   member(N, Positions),
            arg(N, Term, Part),
            argument_layout(Layout, N, Own),
            goal_in(Part, Own, [Name|Around], Place, Goal, Where)
        )
    ;   classified(Term, Place, Plain),
        Goal-Where = Plain-in(Layout, Around)
    ).

classified(Term, Place, Goal) :-
    Place = place(Program, _, _),
    (   var(Term)
    ->  Goal = unknown
    ;   is_named(Term, Place)
    ->  (   has_open_name(Term)
        ->  Goal = unknown
        ;   by_position(Term, _, [Plain|_]),
            Goal = given(Plain)
        )
    ;   functor(Term, Name, Arity),
        own(Name, Arity, Program)
    ->  Goal = own(Term)
    ;   Goal = given(Term)
    ).

%!  goal_arguments(@Goal, +Program, -Positions:list) is semidet.
%
%   Goal is a control construct or a built-in, whose arguments at Positions are goals.

goal_arguments(Goal, Program, Positions) :-
    compound(Goal),
    compound_name_arity(Goal, Name, Arity),
    \+ own(Name, Arity, Program),
    (   rewritten(Name, Arity, Known)
    ->  Positions = Known
    ;   once(( allowed(Name/Arity, Module) ; language(Name/Arity, Module) )),
        predicate_property(Module:Goal, meta_predicate(Modes)),
        findall(N, ( arg(N, Modes, Mode), memberchk(Mode, [0, ^]) ), Positions),
        Positions \== []
    ).

% Those that the sandbox takes apart itself.
rewritten(',',   2, [1, 2]).
rewritten(;,     2, [1, 2]).
rewritten('|',   2, [1, 2]).
rewritten(->,    2, [1, 2]).
rewritten(*->,   2, [1, 2]).
rewritten(\+,    1, [1]).
rewritten(^,     2, [2]).
rewritten(call,  1, [1]).
rewritten(catch, 3, [1, 3]).
rewritten(adopt, 1, [1]).

%!  changes(+Body, ?Fact) is nondet.
%!  is_change(+Operation) is semidet.
%
%   Body may add or remove the belief Fact, by a predicate of that name.

changes(Body, Fact) :-
    sub_term(Term, Body),
    compound(Term),
    compound_name_arguments(Term, Operation, [Facts]),
    is_change(Operation),
    facts_in(Facts, Fact).

is_change(Operation) :-
    memberchk(Operation, [insert, delete, assert, asserta, assertz, retract, retractall]).

%!  mention(+Layout, +Place, +Kind, +Subjects:list) is det.
%
%   Tells the host of something in a program, which it judges by who runs that program.

mention(Layout, Place, Kind, Subjects) :-
    Place = place(Program, _, _),
    problem_site(Layout, Place, problem(Kind, Subjects), Site),
    problem_fields(problem(Kind, Subjects), Fields),
    emit([mention, Program, Site|Fields]).
