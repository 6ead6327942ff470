:- module(sc2eis_literals,
          [ check_percept/4,            % +Kind, +Goal, +Layout, +Place
            check_action/3,             % +Action, +Layout, +Place
            check_helper/3,             % +Goal, +Layout, +Place
            check_arithmetic/3,         % +Goal, +Layout, +Place
            check_belief/3              % +Facts, +Layout, +Place
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../../runtime/state/belief_store', [read_only/3]).
:- use_module('../lint', [complain/3, facts_in/2]).
:- use_module('../programs', [is_belief/3, lacks/3]).
:- use_module('../vocabulary').

/** <module> Checks the arguments that are written out in a goal or an action
*/

%!  check_percept(+Kind, +Goal, +Layout, +Place) is det.

check_percept(_, _, none, _) :-
    !.
check_percept(Kind, Goal, Layout, Place) :-
    Place = place(Program, _, _),
    functor(Goal, Name, _),
    (   lacks(Program, Name, Key)
    ->  complain(Layout, Place, problem(unsubscribed, [Name, Key]))
    ;   true
    ),
    forall(declared(Kind, Goal, _, Arguments), check_arguments(Arguments, Layout, Place)).

check_arguments(Arguments, Layout, Place) :-
    forall(member(Value-Sort, Arguments), check_value(Sort, Value, Layout, Place)).

check_value(action, Action, Layout, Place) :-
    !,
    check_action(Action, Layout, Place).
check_value(Sort, Value, Layout, Place) :-
    forall(misfit(Sort, Value, Expected-Part),
           (   Expected = list(Element)
           ->  complain(Layout, Place, problem(not_a_list, [Element, Part]))
           ;   complain(Layout, Place, problem(word, [Expected, Part]))
           )).

%!  check_action(@Action, +Layout, +Place) is det.
%
%   Action may be a list of actions.

check_action(Action, _, _) :-
    (   var(Action)
    ;   Action == []
    ),
    !.
check_action([First|Others], Layout, Place) :-
    !,
    check_action(First, Layout, Place),
    check_action(Others, Layout, Place).
check_action(queued(Action), Layout, Place) :-
    !,
    check_action(Action, Layout, Place).
check_action(Action, Layout, Place) :-
    \+ \+ (   declared(action, Action, _, Arguments)
          ->  check_arguments(Arguments, Layout, Place),
              check_verb(Action, Layout, Place),
              request(Action, _, Verb, Product),
              complain(Layout, Place, problem(request, [Verb, Product]))
          ;   complain(Layout, Place, problem(unknown_action, [Action]))
          ).

check_verb(Action, Layout, Place) :-
    (   Action =.. [Verb, Type|_],
        once(makes(Verb, _)),
        atom(Type),
        word(unitType, Type),
        \+ makes(Verb, Type)
    ->  findall(Right, ( makes(Other, Type), Right =.. [Other, Type] ), Rights),
        complain(Layout, Place, problem(wrong_verb, [Verb, Type, choices(Rights)]))
    ;   true
    ).

%!  check_helper(+Goal, +Layout, +Place) is det.
%
%   Checks the literal arguments of a predicate of the agent language.

check_helper(condition(Condition), Layout, Place) :-
    !,
    check_value(condition, Condition, Layout, Place).
check_helper(reserve(Product), Layout, Place) :-
    !,
    check_value(purchase, Product, Layout, Place).
check_helper(Goal, Layout, Place) :-
    (   Goal = startTimer(_, Seconds)
    ;   Goal = every(Seconds)
    ),
    !,
    check_value(number, Seconds, Layout, Place).
check_helper(possible(Action), Layout, Place) :-
    !,
    check_action(Action, Layout, Place).
check_helper(send(To, _), Layout, Place) :-
    atom(To),
    !,
    complain(Layout, Place, problem(address, [To])).
check_helper(subscribe(Channel), Layout, Place) :-
    !,
    complain(Layout, Place, problem(channel, [Channel])).
check_helper(Goal, Layout, Place) :-
    (   Goal = insert(Facts)
    ;   Goal = delete(Facts)
    ),
    !,
    check_belief(Facts, Layout, Place).
check_helper(_, _, _).

%!  check_arithmetic(@Goal, +Layout, +Place) is det.
%
%   If Goal is arithmetic, all that is written in it must have a value that repeats.

check_arithmetic(Goal, Layout, Place) :-
    forall(( evaluated(Goal, Expression),
             not_arithmetic(Expression, Problem)
           ),
           complain(Layout, Place, Problem)).

evaluated(_ is Expression, Expression).
evaluated(Goal, Expression) :-
    compound(Goal),
    compound_name_arity(Goal, Name, 2),
    memberchk(Name, [<, >, =<, >=, =:=, =\=]),
    arg(_, Goal, Expression).

not_arithmetic(Expression, Problem) :-
    callable(Expression),
    Expression \= [_],
    (   memberchk(Expression, [cputime, realtime])
    ->  Problem = problem(forbidden, [Expression])
    ;   current_arithmetic_function(Expression)
    ->  compound(Expression),
        arg(_, Expression, Argument),
        not_arithmetic(Argument, Problem)
    ;   Problem = problem(not_arithmetic, [Expression])
    ).

%!  check_belief(@Facts, +Layout, +Place) is det.

check_belief(Facts, Layout, Place) :-
    Place = place(Program, _, _),
    forall(( Layout \== none,
             facts_in(Facts, Fact),
             callable(Fact),
             functor(Fact, Name, Arity),
             \+ is_belief(Name, Arity, Program),
             read_only(Fact, Program, Problem)
           ),
           complain(Layout, Place, Problem)).
