:- module(sc2eis_goal_modules,
          [ begin_cycle/3,              % +Agent, +News, +Messages
            run_hook/3,                 % +Program, +Hook, +Base
            enter_main/2,               % +Program, -Running
            reenter_main/3,             % +Program, +Base, -Running
            run_module/4,               % +Module, +Wanted, +Caller, -Result
            note_call/2,                % +Number, +Parameters
            last_call/2,                % +Number, -Parameters
            pass/3                      % +Running, -Result, -Exits
          ]).
:- use_module(library(lists), [append/3]).
:- use_module('../../compiler/programs', [feature/2]).
:- use_module('../../debugger/cycle_log', [idle/0]).
:- use_module('../../runtime/limits', [must_fit/1]).
:- use_module('../../runtime/sleeping').
:- use_module(mental, [close_focus/2, has_goals/1, open_focus/4, state_facts/2]).
:- use_module(mind).
:- use_module(testing, [note_cycle/0, observe/3]).
:- use_module(time, [tick_timers/1]).

/** <module> GOAL's modules at run time

A module can span cycles: its agent is then kept as a continuation. So none of this leaves a choice
point, and no action is done inside a condition, a negation or findall/3.

A Module is module(Block, Order, Exit, Focus, Beliefs-Goals, Observed), and one that has been entered
is running(Block, Exit, Context). Block is a closure that takes a Context and gives a Result. The
compiler calls the block itself of a module that needs none of this.
*/

%!  begin_cycle(+Agent, +News, +Messages:list) is det.
%
%   The running agent perceives these, and what has been kept for it.

begin_cycle(Agent, News, Messages) :-
    fields(agent, Agent, [own=Mind]),
    fields(mind, Mind, [inbox=Old, later_news=Kept, later_inbox=Earlier, timers=Timers, ticks=Ticks]),
    All is News \/ Kept,
    set_field(mind, Mind, news, All),
    (   Kept == 0
    ->  true
    ;   set_field(mind, Mind, later_news, 0),
        (   Kept == -1
        ->  stay_awake(Agent)
        ;   true
        )
    ),
    (   Old == [],
        Earlier == [],
        Messages == []
    ->  true
    ;   append(Earlier, Messages, Inbox),
        must_fit(Inbox),
        set_field(mind, Mind, inbox, Inbox),
        set_field(mind, Mind, later_inbox, []),
        stay_awake(Agent)
    ),
    (   Timers == [],
        Ticks == []
    ->  true
    ;   tick_timers(Mind)
    ).

%!  run_hook(+Program, +Hook, +Base) is det.
%
%   Runs the agent's init, event or shutdown module, if it has one. Base is the goal base in focus.

run_hook(Program, Hook, Base) :-
    Program:'$run'(Hook, Base).

%!  enter_main(+Program, -Running) is det.
%
%   An agent without a main module gets an empty one.

enter_main(Program, Running) :-
    Context = context(linear, top, main),
    (   Program:'$hook'(main, File),
        Program:'$module'(File, _, Module)
    ->  enter(Module, [], Context, Running)
    ;   Running = running(sc2eis_goal_modules:no_rules, never, Context)
    ).

%!  reenter_main(+Program, +Base, -Running) is det.
%
%   For an agent that already has the module's beliefs, and its goals in Base.

reenter_main(Program, Base, Running) :-
    Context = context(linear, Base, main),
    (   Program:'$hook'(main, File),
        Program:'$module'(File, _, module(Block, Order, Exit, _, _, Observed))
    ->  enter(module(Block, Order, Exit, none, []-[], Observed), [], Context, Running)
    ;   enter_main(Program, Running)
    ).

no_rules(_, idle).

%!  run_module(+Module, +Wanted:list, +Caller, -Result) is det.

run_module(Module, Wanted, Caller, Result) :-
    enter(Module, Wanted, Caller, Running),
    passes(Running, Result),
    leave(Module, Running, Caller).

%!  note_call(+Number, +Parameters:list) is det.
%!  last_call(+Number, -Parameters:list) is semidet.
%
%   Those of the latest call of a module, for whoever asks why one of its rules does not fire.

note_call(Number, Parameters) :-
    fields(agent, [log=Log, own=Mind]),
    fields(mind, Mind, [calls=Calls]),
    (   Log == off
    ->  idle
    ;   nb_setarg(Number, Calls, Parameters)
    ).

last_call(Number, Parameters) :-
    mind(Mind),
    fields(mind, Mind, [calls=Calls]),
    arg(Number, Calls, Parameters).

enter(module(Block, Own, Exit, Focus, Facts, Observed), Wanted, Caller, Running) :-
    Caller = context(Inherited, Outer, Role),
    (   Own == default
    ->  Order = Inherited
    ;   Order = Own
    ),
    tell_test(Observed, entered, Outer),
    open_focus(Focus, Wanted, Outer, Base),
    state_facts(Facts, Base),
    Running = running(Block, Exit, context(Order, Base, Role)).

leave(module(_, _, _, _, _, Observed), running(_, Exit, context(_, Base, _)), context(_, Outer, _)) :-
    (   Exit == always
    ->  true
    ;   stay_awake                      % the next cycle may start in another module
    ),
    close_focus(Outer, Base),
    tell_test(Observed, left, Outer).

tell_test(Module, Event, Base) :-
    (   Module == none
    ->  true
    ;   observe(Event, Module, Base)
    ).

% Only the last pass counts for the caller.
passes(Running, Result) :-
    pass(Running, Own, Exits),
    (   Exits == true
    ->  Result = Own
    ;   (   Running = running(_, _, context(_, Base, main))
        ->  next_cycle(Base)
        ;   true
        ),
        passes(Running, Result)
    ).

next_cycle(Base) :-
    shift(wait(0)),
    current(agent, Agent),
    begin_cycle(Agent, 0, []),
    fields(agent, Agent, [program=Program]),
    forall(feature(Program, tested), note_cycle),
    run_hook(Program, event, Base).

%!  pass(+Running, -Result, -Exits:boolean) is det.
%
%   Goes over a module's rules once. Result is `idle` or `acted`.

pass(running(Block, Exit, Context), Result, Exits) :-
    call(Block, Context, Own),
    (   Own == exit
    ->  Result = acted,
        Exits = true
    ;   Result = Own,
        (   Exit \== never,
            exits(Exit, Own, Context)
        ->  Exits = true
        ;   Exits = false
        )
    ).

exits(always, _, _).
exits(noaction, idle, _).
exits(nogoals, _, context(_, Base, _)) :-
    \+ has_goals(Base).
