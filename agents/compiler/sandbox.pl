:- module(sc2eis_sandbox,
          [ safe_goal/2,                % +Goal, -Safe
            compile_goal/4              % +Goal, +Layout, +Place, -Safe
          ]).
:- use_module(library(apply), [foldl/5, foldl/6]).
:- use_module(library(lists), [append/3]).
:- use_module('../builtins/printing', [print_goal/2]).
:- use_module('../runtime/dialects', [special_goal/3]).
:- use_module('../runtime/limits', [must_be_small/1]).
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/belief_store').
:- use_module('../runtime/state/percept_readers').
:- use_module('../runtime/state/random_stream', []).
:- use_module(allowed).
:- use_module(checks/literals).
:- use_module(layout).
:- use_module(lint).
:- use_module(named_arguments).
:- use_module(programs).
:- use_module(reads).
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
    fields(agent, [program=Program]),
    compile_goal(Goal, none, place(Program, none, none), Safe).

%!  compile_goal(+Goal, +Layout, +Place, -Safe) is det.
%
%   Safe has no variables but those of Goal, since bagof/3 would group by them.

compile_goal(Goal, Layout, Place, Safe) :-
    (   nonvar(Goal),
        control(Goal, Parts, Plain, SafeParts)
    ->  foldl(compile_part(Layout, Place), Parts, SafeParts, 1, _),
        fused(Plain, Safe)
    ;   catch(resolve(Goal, Layout, Place, Call),
              problem(Kind, Subjects),
              ( complain(Layout, Place, problem(Kind, Subjects)),
                Call = throw(problem(Kind, Subjects))
              )),
        marked(Call, Goal, Layout, Place, Safe)
    ).

compile_part(Layout, Place, Part, Safe, N, Next) :-
    argument_layout(Layout, N, PartLayout),
    compile_goal(Part, PartLayout, Place, Safe),
    Next is N + 1.

% `delete(p(_)), insert(p(X))` becomes one step. The conjunction keeps its shape, for inquiries.
fused(Plain, Safe) :-
    (   Plain = (sc2eis_belief_store:delete_stored(Pattern), Then),
        (   Then-Fused = (Mark, Insert)-(Mark, Replace)
        ;   Then-Fused = ((Mark, Insert), Rest)-((Mark, Replace), Rest)
        ),
        Mark = system:nb_linkval(_, _),
        Insert = sc2eis_belief_store:insert_stored(Fact),
        functor(Pattern, Name, Arity),
        functor(Fact, Name, Arity)
    ->  Replace = sc2eis_belief_store:replace_stored(Pattern, Fact),
        Safe = (true, Fused)
    ;   Safe = Plain
    ).

control((A, B),    [A, B], (C, D),    [C, D]).
control((A ; B),   [A, B], (C ; D),   [C, D]).
control('|'(A, B), [A, B], (C ; D),   [C, D]).
control((A -> B),  [A, B], (C -> D),  [C, D]).
control((A *-> B), [A, B], (C *-> D), [C, D]).
control(\+ A,      [A],    \+ C,      [C]).

% A goal that can raise an error first notes where it stands.
marked(Call, Goal, Layout, Place, Safe) :-
    (   (   Layout == none
        ;   cannot_throw(Goal, Call, Place)
        )
    ->  Safe = Call
    ;   site(Layout, Place, Site),
        Safe = (system:nb_linkval(sc2eis_site, Site), Call)
    ).

% The goals inside a call mark their own sites, and so does a percept that is not subscribed. A limit
% may strike anywhere, so a call by which a program can go round in a circle keeps its mark.
cannot_throw(_, Call, _) :-
    functor(Call, Name, Arity),
    memberchk(Name/Arity, [ !/0, true/0, fail/0, (=)/2, (\=)/2, (==)/2, (\==)/2, (;)/2, (\+)/1,
                            var/1, nonvar/1, atom/1, number/1, integer/1, compound/1
                          ]).
cannot_throw(_, Module:_, _) :-
    memberchk(Module, [sc2eis_facts, sc2eis_named_arguments, sc2eis_percept_readers]).
cannot_throw(_, _:delete_stored(_), _).
cannot_throw(Goal, Module:_, place(Program, _, Owner)) :-
    nonvar(Goal),
    functor(Goal, Name, Arity),
    (   Module == Program
    ->  (   is_belief(Name, Arity, Program)
        ;   memberchk(Owner, [act/1, event/0, init/0])
        )
    ;   language(Name/Arity, Module),
        memberchk(Name, [condition, position, posted, received, taken])
    ).

resolve(Goal, _, Place, sc2eis_sandbox:call_goal(Goal)) :-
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
    is_named(Goal, Place),
    !,
    (   Layout \== none,
        has_open_name(Goal)
    ->  note_opaque(Place),
        Call = sc2eis_sandbox:call_goal(Goal)
    ;   named_reader(Goal, Layout, Place, Call)
    ).
resolve(Goal, Layout, Place, Call) :-
    Place = place(Program, _, _),
    functor(Goal, Name, Arity),
    (   own(Name, Arity, Program)
    ->  note_call(Place, Name/Arity),
        Call = Program:Goal
    ;   feature(Program, plain),
        special_goal(Program, Goal, Call)
    ->  true
    ;   \+ feature(Program, plain),
        language(Name/Arity, Module)
    ->  check_language(Goal, Layout, Place),
        note_reads(Goal, Layout),
        (   shortcut(Goal, Program, Call)
        ->  true
        ;   with_safe_arguments(Module, Goal, Layout, Place, Call)
        )
    ;   \+ feature(Program, plain),
        functor(General, Name, Arity),
        declared(Kind, General, _, _),
        Kind \== action
    ->  forall(Layout \== none, check_unnamed(Goal)),
        check_percept(Kind, Goal, Layout, Place),
        note_reads(Goal, Layout),
        site(Layout, Place, Site),
        reader(Kind, Goal, Site, Call)
    ;   replacement(Goal, Layout, Place, Call)
    ->  true
    ;   allowed(Name/Arity, Module)
    ->  forall(Layout \== none, check_arithmetic(Goal, Layout, Place)),
        with_safe_arguments(Module, Goal, Layout, Place, Call0),
        (   in_line(Call0, Call)
        ->  true
        ;   Module == random
        ->  Call = (sc2eis_random_stream:use_own_stream, Call0)
        ;   makes_text(Name)
        ->  Call = (sc2eis_limits:must_be_short(Goal), Call0)
        ;   Call = Call0
        )
    ;   late_belief(Goal, Call)
    ->  true
    ;   forall(\+ feature(Program, plain), check_unnamed(Goal)),
        unknown_goal(Goal, Program, Problem),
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
        Call = sc2eis_belief_store:insert_stored(Fact)
    ;   Goal = delete(Fact),
        Call = sc2eis_belief_store:delete_stored(Fact)
    ),
    known_belief(Fact, Program).

% The built-ins that a program gets in a guarded form.
replacement(Goal, _, _, Call) :-
    print_goal(Goal, Call).
replacement(Goal, Layout, Place, sc2eis_sandbox:change(Operation, Clause)) :-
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
replacement(phrase(Body, List, Rest), _, Place, sc2eis_sandbox:call_phrase(Body, List, Rest)) :-
    note_opaque(Place).
replacement(_^Goal, Layout, Place, call(Safe)) :-
    compile_part(Layout, Place, Goal, Safe, 2, _).
replacement(call(Goal), Layout, Place, call(Safe)) :-
    compile_part(Layout, Place, Goal, Safe, 1, _).
replacement(Goal, Layout, Place, sc2eis_sandbox:call_closure(Closure, Extra)) :-
    Goal =.. [call, Closure|Extra],
    length(Extra, Count),
    check_closure(Closure, Count, Layout, Place).
replacement(Goal, _, Place, sc2eis_sandbox:call_lambda(Head >> Body, Arguments)) :-
    Goal =.. [>>, Head, Body|Arguments],
    note_opaque(Place).

with_safe_arguments(Module, Goal, Layout, Place, Call) :-
    (   predicate_property(Module:Goal, meta_predicate(Modes))
    ->  (   Layout \== none,
            arg(N, Modes, ^),
            arg(N, Goal, Unknown),
            var(Unknown)
        ->  note_opaque(Place),
            Call = sc2eis_sandbox:call_goal(Goal)     % its free variables are not known yet
        ;   Goal =.. [Name|Arguments],
            functor(Goal, Name, Arity),
            (   only_calls(Name/Arity)
            ->  true
            ;   count_as_read(Goal)
            ),
            Modes =.. [_|Each],
            foldl(safe_argument(Layout, Place), Each, Arguments, SafeArguments, 1, _),
            Safe =.. [Name|SafeArguments],
            Call = Module:Safe
        )
    ;   is_fixed(Goal)
    ->  Call = Goal                     % unqualified, so that it is compiled in line
    ;   Call = Module:Goal
    ).

% These look at no variable of their goals but those that their other arguments name.
only_calls(Indicator) :-
    memberchk(Indicator, [ aggregate_all/3, closest/3, closestTo/5, findall/3, findall/4, forall/2,
                           ignore/1, limit/2, limited_catch/3, not/1, once/1
                         ]).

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
        safe_closure(Argument, Mode, Place, Safe)
    ;   memberchk(Mode, [+, -, ?])
    ->  Safe = Argument
    ).

safe_closure(Closure, Count, place(Program, _, _), Safe) :-
    (   callable(Closure),
        \+ subsumes_term(_ >> _, Closure),
        \+ ( compound(Closure), compound_name_arity(Closure, _, 0) ),
        functor(Closure, Name, Given),
        Arity is Given + Count,
        own(Name, Arity, Program)
    ->  Safe = Program:Closure
    ;   Safe = sc2eis_sandbox:closure(Closure)
    ).

% Any other closure is rewritten when it is called. This finds its mistakes at load time.
check_closure(Closure, Count, Layout, Place) :-
    count_as_read(Closure),
    (   (   Layout == none
        ;   \+ callable(Closure)
        ;   Count > 0,
            has_names(Closure)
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
    ->  count_as_read(Adopted),
        compile_part(Layout, Place, Adopted, _, 1, _)
    ;   check_helper(Goal, Layout, Place)
    ).

extended(Closure, Extra, Goal) :-
    Closure =.. Parts,
    append(Parts, Extra, All),
    Goal =.. All.

% Takes apart the left side of `Free/[X, Y]>>Goal` or `[X, Y]>>Goal`.
lambda_parameters(Head, Free, Parameters) :-
    nonvar(Head),
    (   Head = Free/Parameters
    ->  true
    ;   Free-Parameters = []-Head
    ),
    is_list(Parameters).

% What a program runs for goals and rules that are not known until then.

call_goal(Goal) :-
    (   var(Goal)
    ->  throw(error(instantiation_error, _))
    ;   safe_goal(Goal, Safe),
        call(Safe)
    ).

call_closure(Closure, Extra) :-
    (   \+ callable(Closure)
    ->  call_goal(Closure)
    ;   extended(Closure, Extra, Goal),
        call_goal(Goal)
    ).

closure(C, A)                :- call_closure(C, [A]).
closure(C, A, B)             :- call_closure(C, [A, B]).
closure(C, A, B, D)          :- call_closure(C, [A, B, D]).
closure(C, A, B, D, E)       :- call_closure(C, [A, B, D, E]).
closure(C, A, B, D, E, F)    :- call_closure(C, [A, B, D, E, F]).
closure(C, A, B, D, E, F, G) :- call_closure(C, [A, B, D, E, F, G]).

call_lambda(Head >> Body, Arguments) :-
    (   lambda_parameters(Head, Free, Parameters)
    ->  copy_term(Free-Parameters-Body, Free-Given-Goal),
        append(Given, Extra, Arguments),
        call_closure(Goal, Extra)
    ;   throw(error(type_error(list, Head), _))
    ).

call_phrase(Body, List, Rest) :-
    (   var(Body)
    ->  call_goal(Body)
    ;   dcg_translate_rule((phrase --> Body), (phrase(List0, Rest0) :- Goal)),
        List0-Rest0 = List-Rest,
        call_goal(Goal)
    ).

change(Operation, Clause) :-
    must_be_small(Clause),
    (   Operation == retract
    ->  stored_belief(Clause, Stored),
        retract_stored(Stored)
    ;   Operation == retractall
    ->  delete_fact(Clause)
    ;   nonvar(Clause),
        Clause = (Head :- Body)
    ->  stored_belief(Head, Stored),
        safe_goal(Body, Safe),
        assert_stored(Operation, Stored, Safe)
    ;   stored_belief(Clause, Stored),
        assert_stored(Operation, Stored, true)
    ).
