:- module(sc2eis_goal_life, []).
:- use_module(library(lists), [append/3]).
:- use_module('../../compiler/programs', [feature/2]).
:- use_module('../../runtime/dialects', []).
:- use_module('../../runtime/guard').
:- use_module('../../runtime/limits', [must_fit/1]).
:- use_module('../../runtime/reports', [emit/1]).
:- use_module('../../runtime/sleeping').
:- use_module('../../runtime/state/random_stream', [use_own_stream/0]).
:- use_module(environment, [take_acts/3]).
:- use_module(mental, [keep_focus/1]).
:- use_module(messages).
:- use_module(mind).
:- use_module(modules).
:- use_module(testing).
:- use_module(time, [milliseconds/1]).

/** <module> A GOAL agent's life: init, then event and main in each cycle, then shutdown

An agent that sleeps, or whose module spans cycles, stops with shift(wait(Until)) and is kept as a
continuation.
*/

sc2eis_dialects:announce(goal, Life, Id) :-
    enrol(Life, Id).

sc2eis_dialects:begin_life(goal, Agent) :-
    fields(agent, Agent, [program=Program]),
    Program:'$calls'(Calls),
    (   feature(Program, random)
    ->  Draws = true
    ;   Draws = false
    ),
    new_record(mind, [calls=Calls, draws=Draws], Mind),
    set_field(agent, Agent, own, Mind).

sc2eis_dialects:take_turn(goal, Agent, News, Acts, Tail) :-
    fields(agent, Agent, [program=Program, own=Mind]),
    guarded(Agent, turn(Agent, Mind, Program, News), Outcome),
    (   Outcome == done
    ->  (   fields(mind, Mind, [life=over])
        ->  retire(Agent, finished)
        ;   true
        )
    ;   fields(mind, Mind, [initialised=false])
    ->  retire(Agent, uninitialised)
    ;   Outcome == limit,
        \+ feature(Program, tested)
    ->  abandon_cycle(Mind)
    ;   retire(Agent, error)
    ),
    take_acts(Mind, Acts, Tail).

sc2eis_dialects:end_life(goal, Agent, Why) :-
    shut_down(Agent, Why).

turn(Agent, Mind, Program, News) :-
    fields(mind, Mind, [life=Life, main=Main, draws=Draws]),
    (   Draws == true
    ->  use_own_stream
    ;   true
    ),
    (   fields(agent, Agent, [listening=[]])
    ->  Messages = []
    ;   new_messages(Messages)
    ),
    (   Life = waiting(Until, Rest)
    ->  keep_for_later(Mind, News, Messages),
        milliseconds(Now),
        (   Now < Until
        ->  stay_awake(Agent)
        ;   proceed(Rest, Mind)
        )
    ;   begin_cycle(Agent, News, Messages),
        (   Life == cycling,
            Main \== none
        ->  proceed(cycle(Program, Main), Mind)
        ;   proceed(live(Life, Program), Mind)
        )
    ).

% What arrives while the agent waits is for its next cycle.
keep_for_later(Mind, News, Messages) :-
    fields(mind, Mind, [later_news=Before, later_inbox=Earlier]),
    All is Before \/ News,
    set_field(mind, Mind, later_news, All),
    (   Messages == []
    ->  true
    ;   append(Earlier, Messages, Inbox),
        must_fit(Inbox),
        set_field(mind, Mind, later_inbox, Inbox)
    ).

proceed(Goal, Mind) :-
    reset(Goal, wait(Until), Rest),
    (   Rest == 0
    ->  fields(mind, Mind, [life=Life]),
        (   ( Life == cycling ; Life == over )
        ->  true
        ;   set_field(mind, Mind, life, cycling)
        )
    ;   must_fit(Rest),
        set_field(mind, Mind, life, waiting(Until, Rest))
    ).

live(new, Program) :-
    run_hook(Program, init, top),
    mind(Mind),
    set_field(mind, Mind, initialised, true),
    (   ( has_arrived ; feature(Program, tested) )
    ->  run_hook(Program, event, top)
    ;   true
    ),
    (   Program:'$steps'(Steps)
    ->  run_steps(Steps),
        finish
    ;   start_main(Program)
    ).
live(cycling, Program) :-               % the first cycle has been cut short
    run_hook(Program, event, top),
    start_main(Program).

% Between two passes of the main module, there is no more to keep than that module.
start_main(Program) :-
    enter_main(Program, Main),
    mind(Mind),
    set_field(mind, Mind, main, Main),
    pass_main(Main).

cycle(Program, Main) :-
    Main = running(_, _, context(_, Base, _)),
    run_hook(Program, event, Base),
    pass_main(Main).

pass_main(Main) :-
    pass(Main, _, Exits),
    (   Exits == true
    ->  finish
    ;   true
    ).

finish :-
    mind(Mind),
    set_field(mind, Mind, life, over).

has_arrived :-
    fields(agent, [kinds=Kinds, subscribed=Subscribed, own=Mind]),
    \+ ( memberchk(manager, Kinds), Subscribed == 0, fields(mind, Mind, [inbox=[]]) ).

% The next cycle is an ordinary one, from the top of the main module.
abandon_cycle(Mind) :-
    set_field(mind, Mind, life, cycling),
    (   fields(mind, Mind, [main=running(_, _, context(_, Base, _))])
    ->  keep_focus(Base)
    ;   keep_focus(top)
    ).

retire(Agent, Why) :-
    (   fields(agent, Agent, [state=active])
    ->  shut_down(Agent, Why)
    ;   true
    ),
    fields(agent, Agent, [key=Key]),
    emit([ended, Key, Why]).

% Why is `finished`, `error`, `uninitialised`, `deleted` or `stopped`.
shut_down(Agent, Why) :-
    fields(agent, Agent, [program=Program]),
    guarded(Agent, last_turn(Program, Why), _),
    withdraw,
    set_field(agent, Agent, state, vacant).

last_turn(Program, Why) :-
    (   feature(Program, random)
    ->  use_own_stream
    ;   true
    ),
    conclude(Why),
    without_waiting(run_hook(Program, shutdown, top)).

without_waiting(Goal) :-
    reset(Goal, wait(_), Rest),
    (   Rest == 0
    ->  true
    ;   without_waiting(Rest)
    ).
