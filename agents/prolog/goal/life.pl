:- module(sc2eis_goal_life,
          [ begin_life/0,
            take_goal_turn/5,           % +Key, +Program, +News, +Tracing, -Acts
            end_life/1                  % +Why
          ]).
:- use_module(library(lists), [append/3, member/2, union/3]).
:- use_module('../guard').
:- use_module('../reports', [emit/1]).
:- use_module(environment).
:- use_module(letters).
:- use_module(logging, []).
:- use_module(modules).
:- use_module(testing).
:- use_module(time).

/** <module> A GOAL agent's life: init, then event and main in each cycle, then shutdown

An agent that sleeps, or whose module spans cycles, stops with shift(wait(Until)) and is kept as a
continuation. A cycle that passes a limit is lost, and starts again in the next frame.
*/

%!  begin_life is det.

begin_life :-
    nb_setval(sc2eis_life, new),
    nb_setval(sc2eis_arrived, all-[]),
    nb_setval(sc2eis_noting, false),
    forall(member(List, [sc2eis_acts, sc2eis_letters, sc2eis_news, sc2eis_ticks]), nb_setval(List, [])).

%!  take_goal_turn(+Key, +Program, +News, +Tracing, -Acts) is det.

take_goal_turn(Key, Program, News, Tracing, Acts) :-
    (   Tracing == off
    ->  nb_setval(sc2eis_noting, false)
    ;   nb_setval(sc2eis_noting, true)
    ),
    guarded(Key, ( take_in(News), resume(Program) ), Outcome),
    (   Outcome == error
    ->  retire(Key, error)
    ;   nb_getval(sc2eis_life, over)
    ->  retire(Key, finished)
    ;   true
    ),
    take_acts(Acts).

% What arrives while the agent sleeps is kept for its next cycle.
take_in(news(Locals, Changed)) :-
    names(Locals, Changed, New),
    new_letters(More),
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
        ;   duplicate_term(Rest, Copy),         % so that a lost cycle leaves no bindings in it
            proceed(Copy)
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
    nb_getval(sc2eis_arrived, _-Early),
    nb_setval(sc2eis_arrived, all-Early),
    fetch,
    run_hook(Program, init),
    (   has_arrived
    ->  run_hook(Program, event)
    ;   true
    ),
    (   Program:'$steps'(Steps)
    ->  run_steps(Steps),
        nb_setval(sc2eis_life, over)
    ;   enter_main(Program, Main),
        carry_on(Main)
    ).
live(cycling(Main), Program) :-
    fetch,
    run_hook(Program, event),
    carry_on(Main).

% Between two passes of the main module, there is no more to keep than that module.
carry_on(Main) :-
    pass(Main, _, Exits),
    (   Exits == true
    ->  nb_setval(sc2eis_life, over)
    ;   nb_getval(sc2eis_life, cycling(_))
    ->  true
    ;   nb_setval(sc2eis_life, cycling(Main))
    ).

has_arrived :-
    nb_getval(sc2eis_kinds, Kinds),
    nb_getval(sc2eis_subscriptions, Names),
    nb_getval(sc2eis_letters, Letters),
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
    nb_linkval(sc2eis_letters, Letters),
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
