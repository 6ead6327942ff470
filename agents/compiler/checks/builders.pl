:- module(sc2eis_builders,
          [ check_builders/0
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [contains_var/2, occurrences_of_var/3, sub_term/2]).
:- use_module('../allowed', [allowed/2]).
:- use_module('../lint', [facts_in/2]).
:- use_module('../programs', [is_belief/3, library_file/1]).
:- use_module('../vocabulary', [declared/4, price/2, word/2]).
:- use_module(clauses).
:- use_module(exchanges, [addressed/2]).

/** <module> Finds a rule by which every worker builds at once

Such a rule rests only on what is known to be alike for many workers, and to stay so when the first
of them has chosen. Anything else might single one out.
*/

%!  check_builders is det.
%
%   Mentions each such rule. All that the programs send must have been noted.

check_builders :-
    forall(( written(act(Choice), Program, Body, _, Layout, File),
             \+ library_file(File),
             once(builds(Choice, Type)),
             \+ is_guarded(Program, File-Layout),
             are_alike([act(Choice)-Body-File], Program, Type, [])
           ),
           mention(Layout, place(Program, File, act/1), builders, [Type])).

builds(Choice, Type) :-
    facts_in(Choice, Action),
    nonvar(Action),
    (   Action = queued(Later)
    ->  builds(Later, Type)
    ;   Action =.. [build, Type|_]
    ).

% An earlier rule may keep all but one from reaching this one.
is_guarded(Program, Rule) :-
    written(act(Choice), Program, Body, _, Layout, File),
    (   File-Layout == Rule
    ->  !,
        fail
    ;   \+ library_file(File),
        (   Choice == []
        ;   contains_var(!, Body)
        )
    ).

% Goes through the clauses, and those of the predicates that they call.
are_alike([], _, _, _).
are_alike([Head-Body-File|Clauses], Program, Type, Seen0) :-
    Place = place(Program, File, none),
    forall(goal_in(Body, none, Place, Goal, _), is_alike(Goal, Head-Body, Type)),
    findall(Name/Arity,
            ( goal_in(Body, none, Place, own(Called), _),
              functor(Called, Name, Arity),
              \+ memberchk(Name/Arity, Seen0)
            ),
            Found),
    sort(Found, New),
    findall(Clause, ( member(Each, New), rests_on(Each, Program, Clause) ), Next, Clauses),
    findall(Each, member(Each, New), Seen, Seen0),
    are_alike(Next, Program, Type, Seen).

% A belief rests on the rules that change it. What calls any other clause is not known.
rests_on(Name/Arity, Program, Head-Body-File) :-
    functor(Head, Name, Arity),
    written(Head, Program, Body, _, _, File).
rests_on(Name/Arity, Program, Clause) :-
    is_belief(Name, Arity, Program),
    written(Head, Program, Body, _, _, File),
    functor(Fact, Name, Arity),
    \+ \+ changes(Body, Fact),
    (   memberchk(Head, [init, event, act(_)])
    ->  Clause = Head-Body-File
    ;   Clause = Head-_Unknown-File
    ).

is_alike(own(_), _, _).
is_alike(given(Goal), Clause, Type) :-
    (   Goal = count(Kind, _)
    ->  atom(Kind),
        atom(Type),
        \+ memberchk(Kind, [Type, building])
    ;   Goal = resources(Minerals, Gas, _, _)
    ->  only_affords(Minerals, Clause, Type),
        is_unused(Gas, Clause)
    ;   Goal = harvesters(_, Assigned, _)
    ->  is_unused(Assigned, Clause)
    ;   Goal = received(_, Message)
    ->  \+ \+ addressed(Message, _),
        forall(addressed(Message, To), ( atom(To), once(( To == all ; word(typeOrGroup, To) )) ))
    ;   is_shared(Goal)
    ).

is_shared(Goal) :-
    functor(Goal, Name, Arity),
    functor(General, Name, Arity),
    (   memberchk(Name, [ ;, '|', ->, *->, \+, condition, order, posted, every, gameTime, seconds,
                          distance, towards, closestTo, possible, print, format
                        ])
    ;   is_change(Name)
    ;   declared(Kind, General, _, _),
        memberchk(Kind, [global, knowledge])
    ;   allowed(Name/Arity, Module),
        Module \== random,
        \+ ( predicate_property(Module:General, meta_predicate(Modes)),
             arg(_, Modes, Mode),
             integer(Mode),
             Mode > 0
           ),
        \+ ( sub_term(Part, Goal), callable(Part), memberchk(Part, [random(_), random_float]) )
    ),
    !.

is_unused(Value, Clause) :-
    var(Value),
    occurrences_of_var(Value, Clause, 1).

% To test for the price adds nothing, but to test for more leaves only a surplus to spend.
only_affords(Minerals, Clause, Type) :-
    (   is_unused(Minerals, Clause)
    ->  true
    ;   var(Minerals),
        occurrences_of_var(Minerals, Clause, 2),
        atom(Type),
        price(Type, Price),
        sub_term(Test, Clause),
        compound(Test),
        compound_name_arguments(Test, Operator, [Same, Least]),
        Same == Minerals,
        memberchk(Operator, [>, >=]),
        number(Least),
        Least =< Price
    ).
