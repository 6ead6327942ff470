:- module(sc2eis_goal_life,
          [ begin_life/0,
            take_goal_turn/5,           % +Key, +Program, +News, +Tracing, -Acts
            end_life/1                  % +Why
          ]).
:- use_module(library(lists), [append/3, member/2, union/3]).
:- use_module('../../runtime/guard').
:- use_module('../../compiler/programs', [feature/2]).
:- use_module('../../runtime/reports', [emit/1]).
:- use_module(environment).
:- use_module(messages).
:- use_module(logging, []).
:- use_module(mental, [keep_focus/1]).
:- use_module(modules).
:- use_module(testing).
:- use_module(time).

/** <module> A GOAL agent's life: init, then event and main in each cycle, then shutdown

An agent that sleeps, or whose module spans cycles, stops with shift(wait(Until)) and is kept as a
continuation.
*/

%!  begin_life is det.

begin_life :-
    nb_setval(sc2eis_life, new),
    nb_setval(sc2eis_main, none),
    nb_setval(sc2eis_arrived, all-[]),
    nb_setval(sc2eis_noting, false),
    forall(member(List, [sc2eis_acts, sc2eis_goal_inbox, sc2eis_news, sc2eis_ticks]), nb_setval(List, [])).

%!  take_goal_turn(+Key, +Program, +News, +Tracing, -Acts) is det.

take_goal_turn(Key, Program, News, Tracing, Acts) :-
    (   Tracing == off
    ->  nb_setval(sc2eis_noting, false)
    ;   nb_setval(sc2eis_noting, true)
    ),
    guarded(Key, turn(News, Program), Outcome),
    (   Outcome == limit,
        \+ feature(Program, tested)
    ->  abandon_cycle
    ;   Outcome \== done
    ->  retire(Key, error)
    ;   nb_getval(sc2eis_life, over)
    ->  retire(Key, finished)
    ;   true
    ),
    take_acts(Acts).

turn(News, Program) :-
    take_in(News),
    resume(Program).

% The next cycle is an ordinary one, from the top of the main module.
abandon_cycle :-
    nb_setval(sc2eis_life, cycling),
    (   nb_getval(sc2eis_main, running(_, _, context(_, Base, _)))
    ->  keep_focus(Base)
    ;   keep_focus(top)
    ).

% What arrives while the agent sleeps is kept for its next cycle.
take_in(news(Locals, Changed)) :-
    names(Locals, Changed, New),
    new_messages(More),
    nb_getval(sc2eis_arrived, Names0-Letters0),
    (   Names0-Letters0 == []-[]
    ->  Names-Letters = New-More
    ;   append(Letters0, More, Letters),
        (   Names0 == all
        ->  Names = all
        ;   union(Names0, New, Names)
        )
    ),
    nb_setval(sc2eis_arrived, Names-Letters).

names([], Names, Names).
names([Name-_|Locals], Others, [Name|Names]) :-
    names(Locals, Others, Names).

resume(Program) :-
    nb_getval(sc2eis_life, Life),
    (   Life = waiting(Until, Rest)
    ->  milliseconds(Now),
        (   Now < Until
        ->  nb_setval(sc2eis_restless, true)
        ;   proceed(Rest)
        )
    ;   proceed(live(Life, Program))
    ),
    !.

proceed(Goal) :-
    reset(Goal, wait(Until), Rest),
    (   Rest == 0
    ->  true
    ;   nb_setval(sc2eis_life, waiting(Until, Rest))
    ).

live(new, Program) :-
    fetch,
    run_hook(Program, init),
    (   has_arrived
    ->  run_hook(Program, event)
    ;   true
    ),
    (   Program:'$steps'(Steps)
    ->  run_steps(Steps),
        nb_setval(sc2eis_life, over)
    ;   carry_on(Program)
    ).
live(cycling, Program) :-
    fetch,
    run_hook(Program, event),
    carry_on(Program).

% Between two passes of the main module, there is no more to keep than that module.
carry_on(Program) :-
    (   nb_getval(sc2eis_main, none)
    ->  enter_main(Program, Main),
        nb_setval(sc2eis_main, Main)
    ;   nb_getval(sc2eis_main, Main)
    ),
    pass(Main, _, Exits),
    (   Exits == true
    ->  nb_setval(sc2eis_life, over)
    ;   nb_setval(sc2eis_life, cycling)
    ).

has_arrived :-
    nb_getval(sc2eis_kinds, Kinds),
    nb_getval(sc2eis_subscriptions, Names),
    nb_getval(sc2eis_goal_inbox, Letters),
    \+ ( memberchk(manager, Kinds), Names-Letters == []-[] ).

% For a module below main that goes on.
next_cycle :-
    shift(wait(0)),
    fetch,
    nb_getval(sc2eis_program, Program),
    run_hook(Program, event).

% A cycle with news is followed by one without, which may go another way.
fetch :-
    nb_getval(sc2eis_arrived, Names-Letters),
    nb_setval(sc2eis_arrived, []-[]),
    nb_linkval(sc2eis_news, Names),
    nb_linkval(sc2eis_goal_inbox, Letters),
    (   Names-Letters == []-[]
    ->  true
    ;   nb_setval(sc2eis_restless, true)
    ),
    tick_timers.

retire(Key, Why) :-
    end_life(Why),
    emit([ended, Key]).

%!  end_life(+Why) is det.
%
%   Does nothing unless a GOAL agent lives in this engine. Why is `finished`, `error`, `deleted` or
%   `stopped`.

end_life(Why) :-
    (   nb_current(sc2eis_state, goal(Key, Program, _))
    ->  guarded(Key, ( conclude(Why), without_waiting(run_hook(Program, shutdown)) ), _),
        withdraw,
        nb_setval(sc2eis_state, vacant)
    ;   true
    ).

without_waiting(Goal) :-
    reset(Goal, wait(_), Rest),
    (   Rest == 0
    ->  true
    ;   without_waiting(Rest)
    ).
