:- module(sc2eis_sandbox,
          [ safe_goal/2,                % +Goal, -Safe
            compile_goal/4,             % +Goal, +Layout, +Place, -Safe
            extended/3,                 % +Closure, +Extra, -Goal
            lambda_parameters/3         % @Head, -Free, -Parameters
          ]).
:- use_module(library(apply), [foldl/5, foldl/6]).
:- use_module(library(lists), [append/3]).
:- use_module(allowed).
:- use_module('../builtins/random_numbers', []).
:- use_module(layout).
:- use_module('../runtime/limits', []).
:- use_module(lint).
:- use_module('../runtime/perception', [reader/3]).
:- use_module('../builtins/printing').
:- use_module(programs).
:- use_module('../runtime/belief_store').
:- use_module(vocabulary).

/** <module> The sandbox

Every goal of a program is rewritten before it runs: at load time, or when it is called if it is not
known before. A goal becomes a call to the program's own predicate, the agent language, a percept or
an allowed built-in. Anything else becomes an error.

Layout is a goal's subterm positions, or `none` at run time. Place is place(Program, File, Owner),
where Owner is the predicate that the goal is in.
*/

%!  safe_goal(+Goal, -Safe) is det.
%
%   Rewrites a goal for the running agent.

safe_goal(Goal, Safe) :-
    nb_getval(sc2eis_program, Program),
    compile_goal(Goal, none, place(Program, none, none), Safe).

%!  compile_goal(+Goal, +Layout, +Place, -Safe) is det.
%
%   Safe has no variables but those of Goal, since bagof/3 would group by them.

compile_goal(Goal, Layout, Place, Safe) :-
    (   nonvar(Goal),
        control(Goal, Parts, Safe, SafeParts)
    ->  foldl(compile_part(Layout, Place), Parts, SafeParts, 1, _)
    ;   catch(resolve(Goal, Layout, Place, Call),
              problem(Kind, Subjects),
              ( complain(Layout, Place, problem(Kind, Subjects)),
                Call = throw(problem(Kind, Subjects))
              )),
        marked(Call, Layout, Place, Marked),
        (   stirs(Call, Flag)
        ->  Safe = (system:nb_setval(Flag, true), Marked)
        ;   Safe = Marked
        )
    ).

compile_part(Layout, Place, Part, Safe, N, Next) :-
    argument_layout(Layout, N, PartLayout),
    compile_goal(Part, PartLayout, Place, Safe),
    Next is N + 1.

control((A, B),    [A, B], (C, D),    [C, D]).
control((A ; B),   [A, B], (C ; D),   [C, D]).
control('|'(A, B), [A, B], (C ; D),   [C, D]).
control((A -> B),  [A, B], (C -> D),  [C, D]).
control((A *-> B), [A, B], (C *-> D), [C, D]).
control(\+ A,      [A],    \+ C,      [C]).

% A goal that can raise an error first notes where it stands.
marked(Call, Layout, Place, Safe) :-
    (   (   Layout == none
        ;   cannot_throw(Call, Place)
        )
    ->  Safe = Call
    ;   site(Layout, Place, Site),
        Safe = (system:nb_setval(sc2eis_site, Site), Call)
    ).

% The call changes something, or reads what can change without news, so the agent may not sleep.
% A change to its mind has a flag of its own, which spares a trace from looking for one.
stirs((First, Second), Flag) :-
    (   stirs(First, Flag)
    ;   stirs(Second, Flag)
    ).
stirs(retractall(_), sc2eis_changed).
stirs(Module:Call, Flag) :-
    memberchk(Module, [ sc2eis_beliefs, sc2eis_random_numbers, sc2eis_clock, sc2eis_helpers,
                        sc2eis_mail, sc2eis_printing, sc2eis_turns
                      ]),
    functor(Call, Name, _),
    \+ memberchk(Name, [ closest, closestTo, condition, distance, distanceTo, goal, position, posted,
                         received, seconds, taken, towards
                       ]),
    (   (   Module == sc2eis_beliefs
        ;   memberchk(Name, [subscribe, unsubscribe])
        )
    ->  Flag = sc2eis_changed
    ;   Flag = sc2eis_restless
    ).

cannot_throw(Call, _) :-
    functor(Call, Name, Arity),
    memberchk(Name/Arity, [!/0, retractall/1, true/0, fail/0, (=)/2, (\=)/2, (==)/2, (\==)/2]).
cannot_throw(sc2eis_perception:local(_, _), _).
cannot_throw(Program:Belief, place(Program, _, _)) :-
    known_belief(Belief, Program).

resolve(Goal, _, Place, sc2eis_calls:call_goal(Goal)) :-
    var(Goal),
    !,
    note_opaque(Place).
resolve(Goal, _, _, _) :-
    (   \+ callable(Goal)
    ;   Goal = [_|_]
    ;   compound(Goal),
        compound_name_arity(Goal, _, 0)
    ),
    !,
    throw(problem(not_a_goal, [Goal])).
resolve(Goal, Layout, Place, Call) :-
    Place = place(Program, _, _),
    functor(Goal, Name, Arity),
    (   own(Name, Arity, Program)
    ->  note_call(Place, Name/Arity),
        Call = Program:Goal
    ;   feature(Program, ontology),
        sc2eis_goal_percepts:knowledge_goal(Goal, Call)
    ->  true
    ;   feature(Program, goal),
        memberchk(Name, [assert, asserta, assertz, retract, retractall, throw]),
        Arity == 1
    ->  throw(problem(forbidden, [Name/Arity]))
    ;   \+ feature(Program, goal),      % whose queries see neither percepts nor the agent language
        language(Name/Arity, Module)
    ->  check_language(Goal, Layout, Place),
        (   shortcut(Goal, Program, Call)
        ->  true
        ;   with_safe_arguments(Module, Goal, Layout, Place, Call)
        )
    ;   \+ feature(Program, goal),
        functor(General, Name, Arity),
        declared(Kind, General, _, _),
        Kind \== action
    ->  check_percept(Kind, Goal, Layout, Place),
        reader(Kind, Goal, Call)
    ;   replacement(Goal, Layout, Place, Call)
    ->  true
    ;   allowed(Name/Arity, Module)
    ->  forall(Layout \== none, check_arithmetic(Goal, Layout, Place)),
        with_safe_arguments(Module, Goal, Layout, Place, Call0),
        (   in_line(Call0, Call)
        ->  true
        ;   Module == random
        ->  Call = (sc2eis_random_numbers:seed_once, Call0)
        ;   makes_text(Name)
        ->  Call = (sc2eis_limits:must_be_short(Goal), Call0)
        ;   Call = Call0
        )
    ;   late_belief(Goal, Call)
    ->  true
    ;   unknown_goal(Goal, Program, Problem),
        throw(Problem)
    ).

% Prolog would compile the arguments of these anew at each call.
in_line(system:once(Goal), (Goal -> true ; fail)).
in_line(system:ignore(Goal), (Goal -> true ; true)).
in_line(system:not(Goal), \+ Goal).
in_line(system:forall(Condition, Action), \+ (Condition, \+ Action)).

% Most changes are to one belief that is named in the text.
shortcut(Goal, Program, Call) :-
    (   Goal = insert(Fact),
        Call = sc2eis_beliefs:insert_stored(Program:Fact)
    ;   Goal = delete(Fact),
        Call = retractall(Program:Fact)
    ),
    known_belief(Fact, Program).

% The built-ins that a program gets in a guarded form.
replacement(Goal, _, _, Call) :-
    print_goal(Goal, Call).
replacement(Goal, Layout, Place, sc2eis_beliefs:change(Operation, Clause)) :-
    Goal =.. [Operation, Clause],
    memberchk(Operation, [assert, asserta, assertz, retract, retractall]),
    forall(Clause = (_ :- _), note_opaque(Place)),
    check_belief(Clause, Layout, Place).
replacement(catch(Goal, Catcher, Recovery), Layout, Place, Call) :-
    with_safe_arguments(sc2eis_limits, limited_catch(Goal, Catcher, Recovery), Layout, Place, Call).
replacement(Old, Layout, Place, Call) :-
    synonym(Old, Goal),
    resolve(Goal, Layout, Place, Call).
replacement(throw(Ball), _, _, sc2eis_limits:limited_throw(Ball)).
replacement(phrase(Body, List), Layout, Place, Call) :-
    replacement(phrase(Body, List, []), Layout, Place, Call).
replacement(phrase(Body, List, Rest), _, Place, sc2eis_calls:call_phrase(Body, List, Rest)) :-
    note_opaque(Place).
replacement(_^Goal, Layout, Place, call(Safe)) :-
    compile_part(Layout, Place, Goal, Safe, 2, _).
replacement(call(Goal), Layout, Place, call(Safe)) :-
    compile_part(Layout, Place, Goal, Safe, 1, _).
replacement(Goal, Layout, Place, sc2eis_calls:call_closure(Closure, Extra)) :-
    Goal =.. [call, Closure|Extra],
    length(Extra, Count),
    check_closure(Closure, Count, Layout, Place).
replacement(Goal, _, Place, sc2eis_calls:call_lambda(Head >> Body, Arguments)) :-
    Goal =.. [>>, Head, Body|Arguments],
    note_opaque(Place).

with_safe_arguments(Module, Goal, Layout, Place, Call) :-
    (   predicate_property(Module:Goal, meta_predicate(Modes))
    ->  (   Layout \== none,
            arg(N, Modes, ^),
            arg(N, Goal, Unknown),
            var(Unknown)
        ->  note_opaque(Place),
            Call = sc2eis_calls:call_goal(Goal)     % its free variables are not known yet
        ;   Goal =.. [Name|Arguments],
            Modes =.. [_|Each],
            foldl(safe_argument(Layout, Place), Each, Arguments, SafeArguments, 1, _),
            Safe =.. [Name|SafeArguments],
            Call = Module:Safe
        )
    ;   is_fixed(Goal)
    ->  Call = Goal                     % unqualified, so that it is compiled in line
    ;   Call = Module:Goal
    ).

safe_argument(Layout, Place, Mode, Argument, Safe, N, Next) :-
    argument_layout(Layout, N, Own),
    safe_argument(Mode, Argument, Own, Place, Safe),
    Next is N + 1.

safe_argument(Mode, Argument, Layout, Place, Safe) :-
    (   Mode == ^,
        nonvar(Argument),
        Argument = Variables^Goal
    ->  argument_layout(Layout, 2, Own),
        safe_argument(^, Goal, Own, Place, SafeGoal),
        Safe = Variables^SafeGoal
    ;   memberchk(Mode, [0, ^])
    ->  compile_goal(Argument, Layout, Place, Safe)
    ;   integer(Mode)
    ->  check_closure(Argument, Mode, Layout, Place),
        Safe = sc2eis_calls:closure(Argument)
    ;   memberchk(Mode, [+, -, ?])
    ->  Safe = Argument
    ).

% A closure is rewritten when it is called. This finds its mistakes at load time.
check_closure(Closure, Count, Layout, Place) :-
    (   (   Layout == none
        ;   \+ callable(Closure)
        )
    ->  note_opaque(Place)
    ;   Closure = (Head >> Body)
    ->  (   lambda_parameters(Head, _, Parameters),
            length(Parameters, Given),
            Left is max(0, Count - Given)
        ->  argument_layout(Layout, 2, Own),
            check_closure(Body, Left, Own, Place)
        ;   note_opaque(Place)
        )
    ;   length(Extra, Count),
        extended(Closure, Extra, Goal),
        compile_goal(Goal, Layout, Place, _)
    ).

check_language(Goal, Layout, Place) :-
    (   Layout == none
    ->  true
    ;   Goal = adopt(Adopted)
    ->  compile_part(Layout, Place, Adopted, _, 1, _)
    ;   check_helper(Goal, Layout, Place)
    ).

%!  extended(+Closure, +Extra:list, -Goal) is det.
%
%   Goal is Closure with the Extra arguments.

extended(Closure, Extra, Goal) :-
    Closure =.. Parts,
    append(Parts, Extra, All),
    Goal =.. All.

%!  lambda_parameters(@Head, -Free, -Parameters:list) is semidet.
%
%   Takes apart the left side of `Free/[X, Y]>>Goal` or `[X, Y]>>Goal`.

lambda_parameters(Head, Free, Parameters) :-
    nonvar(Head),
    (   Head = Free/Parameters
    ->  true
    ;   Free-Parameters = []-Head
    ),
    is_list(Parameters).
