:- module(sc2eis_comparisons,
          [ check_comparisons/5         % +Body, +Layout, +Place, +Given, +Bindings
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [contains_var/2]).
:- use_module('../layout').
:- use_module('../lint', [complain/3]).
:- use_module('../programs', [is_belief/3, own/3]).
:- use_module(clauses, [goal_arguments/3, written/6]).

/** <module> Finds a comparison or a sum that comes before its variable is bound

A variable counts as bound once any earlier goal might have bound it, so each finding is certain.
*/

%!  check_comparisons(+Body, +Layout, +Place, +Given, +Bindings:list) is det.
%
%   The variables of Given may be bound before Body is called. Bindings has the names of variables.

check_comparisons(Body, Layout, Place, Given, Bindings) :-
    term_variables(Given, Bound),
    run(Body, Layout, Place-Bindings, Bound, _).

run(Goal, Layout, Context, Bound0, Bound) :-
    Context = place(Program, _, _)-_,
    (   \+ compound(Goal)
    ->  After = Bound0-Goal
    ;   compound_name_arity(Goal, Name, Arity),
        own(Name, Arity, Program)
    ->  forall(clauses_need(Goal, Program, Bound0, Variable),
               too_early(Variable, Goal, Layout, Context)),
        After = Bound0-Goal
    ;   compound_name_arity(Goal, Name, Arity),
        findall(Kind-N, needs(Name/Arity, Kind, N), Needs),
        foldl(check_need(Goal, Layout, Context), Needs, Bound0, Before),
        (   goal_arguments(Goal, Program, Positions)
        ->  run_parts(Name/Arity, Positions, Goal, Layout, Context, Before, After)
        ;   After = Before-Goal
        )
    ),
    term_variables(After, Bound).

% After holds the variables that may be bound afterwards.
run_parts(Indicator, Positions, Goal, Layout, Context, Before, After) :-
    (   memberchk(Indicator, [(;)/2, '|'/2])
    ->  run_part(Goal, Layout, Context, 1, Before, Left),
        run_part(Goal, Layout, Context, 2, Before, Right),
        After = Left-Right
    ;   (   Goal = catch(_, Catcher, _)
        ->  term_variables(Before-Catcher, Start)
        ;   Start = Before
        ),
        foldl(run_part(Goal, Layout, Context), Positions, Start, Inside),
        (   memberchk(Indicator, [(',')/2, (->)/2, (*->)/2, once/1, call/1, ignore/1])
        ->  After = Inside
        ;   memberchk(Indicator, [(\+)/1, not/1, forall/2, adopt/1])
        ->  After = Before
        ;   memberchk(Indicator, [findall/3, aggregate_all/3])
        ->  arg(3, Goal, Result),
            After = Before-Result
        ;   After = Before-Goal
        )
    ).

run_part(Goal, Layout, Context, N, Bound0, Bound) :-
    arg(N, Goal, Part),
    argument_layout(Layout, N, Own),
    run(Part, Own, Context, Bound0, Bound).

% The goal needs the `value` of its Nth argument, or compares that as a `term`.
needs(Name/2, value, N) :-
    memberchk(Name, [<, >, =<, >=, =:=, =\=]),
    member(N, [1, 2]).
needs(Name/2, term, N) :-
    memberchk(Name, [==, \==, \=, @<, @>, @=<, @>=]),
    member(N, [1, 2]).
needs(Indicator, value, N) :-
    memberchk(Indicator-(First-Last),
              [ (is)/2-(2-2), distance/5-(1-4), distanceTo/3-(1-2), closestTo/5-(1-2),
                towards/7-(1-5)
              ]),
    between(First, Last, N).

% Each variable is reported once.
check_need(Goal, Layout, Context, Kind-N, Bound0, Bound) :-
    arg(N, Goal, Argument),
    (   ( Kind == value ; var(Argument) )
    ->  forall(unbound_in(Argument, Bound0, Variable), too_early(Variable, Goal, Layout, Context)),
        term_variables(Bound0-Argument, Bound)
    ;   Bound = Bound0
    ).

% In each clause that Goal can enter, the first goal that has Variable needs its value.
clauses_need(Goal, Program, Bound, Variable) :-
    functor(Goal, Name, Arity),
    \+ is_belief(Name, Arity, Program),
    unbound_in(Goal, Bound, Variable),
    \+ \+ written(Goal, Program, _, _, _, _),
    forall(written(Goal, Program, Body, _, _, _),
           ( acyclic_term(Goal),
             var(Variable),
             \+ contains_var(Variable, Bound),
             first_use(Body, Variable, Use),
             compound(Use),
             compound_name_arity(Use, Test, Count),
             \+ own(Test, Count, Program),
             needs(Test/Count, value, N),
             arg(N, Use, Argument),
             contains_var(Variable, Argument)
           )).

first_use(Body, Variable, Use) :-
    (   subsumes_term((_, _), Body)
    ->  Body = (First, Others),
        (   contains_var(Variable, First)
        ->  first_use(First, Variable, Use)
        ;   first_use(Others, Variable, Use)
        )
    ;   Use = Body
    ).

unbound_in(Term, Bound, Variable) :-
    term_variables(Term, Variables),
    member(Variable, Variables),
    \+ contains_var(Variable, Bound).

too_early(Variable, Goal, Layout, Place-Bindings) :-
    functor(Goal, Test, _),
    forall(( member(Name=Same, Bindings), Same == Variable ),
           complain(Layout, Place, problem(used_too_early, [Name, Test]))).
