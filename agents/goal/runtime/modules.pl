:- module(sc2eis_goal_modules,
          [ run_hook/2,                 % +Program, +Hook
            enter_main/2,               % +Program, -Running
            pass/3                      % +Running, -Result, -Exits
          ]).
:- use_module(mental, [open_focus/4, close_focus/2, has_goals/1, state_facts/2]).
:- use_module(rules).

/** <module> GOAL's modules at run time

A module can span cycles: its agent is then kept as a continuation. So none of this leaves a choice
point, and no action is done inside a condition, a negation or findall/3. A module that has been
entered is running(Rules, Exit, Context).
*/

%!  run_hook(+Program, +Hook) is det.
%
%   Runs the agent's init, event or shutdown module, if it has one.

run_hook(Program, Hook) :-
    (   Program:'$hook'(Hook, File)
    ->  run_module(Program:File, [], [], context(linearall, top, Hook), _)
    ;   true
    ).

%!  enter_main(+Program, -Running) is det.
%
%   An agent without a main module gets an empty one.

enter_main(Program, Running) :-
    Context = context(linear, top, main),
    (   Program:'$hook'(main, File),
        Program:'$module'(File, [], Module, Rules)
    ->  enter(Module, Rules, [], Context, Running)
    ;   Running = running([], never, Context)
    ).

run_module(Program:File, Arguments, Wanted, Caller, Result) :-
    (   Program:'$module'(File, Arguments, Module, Rules)
    ->  enter(Module, Rules, Wanted, Caller, Running),
        passes(Running, idle, Result),
        leave(Module, Running, Caller)
    ;   Result = idle
    ).

enter(module(Own, Given, Focus, Facts, Key-Parameters, Observed), Rules, Wanted, Caller, Running) :-
    Caller = context(Inherited, Outer, Role),
    (   Own == default
    ->  Order = Inherited
    ;   Order = Own
    ),
    (   Given \== default
    ->  Exit = Given
    ;   Role == main
    ->  Exit = never
    ;   Exit = always
    ),
    (   Role = under(_)
    ->  Inner = Role
    ;   Inner = under(Role)
    ),
    (   Parameters \== [],
        nb_getval(sc2eis_noting, true)
    ->  nb_setval(Key, Parameters)      % for inquiries
    ;   true
    ),
    open_focus(Focus, Wanted, Outer, Base),
    state_facts(Facts, Base),
    observe(Observed, entered, Base),
    Running = running(Rules, Exit, context(Order, Base, Inner)).

leave(module(_, _, _, _, _, Observed), running(_, Exit, context(_, Base, _)), context(_, Outer, _)) :-
    (   Exit == always
    ->  true
    ;   nb_setval(sc2eis_restless, true)    % the next cycle may start in another module
    ),
    observe(Observed, left, Base),
    close_focus(Outer, Base).

observe(Module, Event, Base) :-
    (   Module == none
    ->  true
    ;   sc2eis_goal_testing:observe(Event, Module, Base)
    ).

passes(Running, SoFar, Result) :-
    pass(Running, Own, Exits),
    either(SoFar, Own, Next),
    (   Exits == true
    ->  Result = Next
    ;   (   Running = running(_, _, context(_, _, under(main)))
        ->  sc2eis_goal_life:next_cycle
        ;   true
        ),
        passes(Running, Next, Result)
    ).

%!  pass(+Running, -Result, -Exits:boolean) is det.
%
%   Goes over a module's rules once. Result is `idle` or `acted`.

pass(running(Rules, Exit, Context), Result, Exits) :-
    run_rules(Rules, Context, Own),
    (   Own = exit(Last)
    ->  Result-Exits = Last-true
    ;   Result = Own,
        (   exits(Exit, Own, Context)
        ->  Exits = true
        ;   Exits = false
        )
    ).

exits(always, _, _).
exits(noaction, idle, _).
exits(nogoals, _, context(_, Base, _)) :-
    \+ has_goals(Base).
