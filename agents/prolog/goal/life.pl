:- module(sc2eis_goal_life,
          [ begin_life/1,               % +Name
            take_goal_turn/5,           % +Key, +Program, +News, +Tracing, -Acts
            end_life/1                  % +Why
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../guard').
:- use_module('../reports', [emit/1]).
:- use_module(control).
:- use_module(environment).
:- use_module(letters).
:- use_module(logging, []).
:- use_module(testing).
:- use_module(time).

/** <module> A GOAL agent's life: init, then event and main in each cycle, then shutdown

The life is one computation, which stops with shift(wait(Until)) to let the game go on. A cycle that
passes a limit is lost, and starts again from there in the next frame.
*/

%!  begin_life(+Name) is det.

begin_life(Name) :-
    enrol(Name),
    nb_setval(sc2eis_life, waiting(0, live)),
    nb_setval(sc2eis_arrived, all-[]),
    nb_setval(sc2eis_noting, false),
    forall(member(List, [sc2eis_acts, sc2eis_letters, sc2eis_news, sc2eis_ticks]), nb_setval(List, [])).

%!  take_goal_turn(+Key, +Program, +News, +Tracing, -Acts) is det.

take_goal_turn(Key, Program, News, Tracing, Acts) :-
    (   Tracing == off
    ->  nb_setval(sc2eis_noting, false)
    ;   nb_setval(sc2eis_noting, true)
    ),
    guarded(Key, ( take_in(News), resume(Program, Ended) ), Outcome),
    (   Outcome == error
    ->  retire(Key, error)
    ;   Ended == true
    ->  retire(Key, finished)
    ;   true
    ),
    take_acts(Acts).

% What arrives while the agent sleeps is kept for its next cycle.
take_in(news(Locals, Changed)) :-
    nb_getval(sc2eis_arrived, Names0-Letters0),
    (   Names0 == all
    ->  Names = all
    ;   names(Locals, Changed, New),
        append(Names0, New, Both),
        sort(Both, Names)
    ),
    new_letters(More),
    append(Letters0, More, Letters),
    nb_setval(sc2eis_arrived, Names-Letters).

names([], Names, Names).
names([Name-_|Locals], Others, [Name|Names]) :-
    names(Locals, Others, Names).

resume(Program, Ended) :-
    nb_getval(sc2eis_life, waiting(Until, Rest)),
    (   Until > 0,
        milliseconds(Now),
        Now < Until
    ->  nb_setval(sc2eis_restless, true)
    ;   (   Rest == live
        ->  reset(live(Program), wait(Next), Continuation)
        ;   duplicate_term(Rest, Copy),         % so that a lost cycle leaves no bindings in it
            reset(Copy, wait(Next), Continuation)
        ),
        (   Continuation == 0
        ->  Ended = true
        ;   nb_setval(sc2eis_life, waiting(Next, Continuation))
        )
    ),
    !.

live(Program) :-
    nb_getval(sc2eis_arrived, _-Early),
    nb_setval(sc2eis_arrived, all-Early),
    fetch,
    run_hook(Program, init),
    (   has_arrived
    ->  run_hook(Program, event)
    ;   true
    ),
    (   Program:'$steps'(Steps)
    ->  run_steps(Steps)
    ;   Program:'$hook'(main, _)
    ->  run_hook(Program, main)
    ;   only_events
    ).

has_arrived :-
    nb_getval(sc2eis_kinds, Kinds),
    nb_getval(sc2eis_subscriptions, Names),
    nb_getval(sc2eis_letters, Letters),
    \+ ( memberchk(manager, Kinds), Names-Letters == []-[] ).

only_events :-
    next_cycle,
    only_events.

next_cycle :-
    shift(wait(0)),
    fetch,
    nb_getval(sc2eis_program, Program),
    run_hook(Program, event).

% A cycle with news is followed by one without, which may go another way.
fetch :-
    nb_getval(sc2eis_arrived, Names-Letters),
    nb_setval(sc2eis_arrived, []-[]),
    nb_setval(sc2eis_news, Names),
    nb_setval(sc2eis_letters, Letters),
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
