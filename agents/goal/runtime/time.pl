:- module(sc2eis_goal_time,
          [ milliseconds/1,             % -Now
            tick_timers/0
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../builtins/clock', [gameTime/1]).
:- use_module('../../runtime/limits', [must_be_small/1]).

/** <module> GOAL's sleep and timers, in game time
*/

%!  milliseconds(-Now) is det.

milliseconds(Now) :-
    gameTime(Seconds),
    Now is 1000 * Seconds + 1.0e-6.     % so that rounding cannot make anything a frame late

sleep_for(Time) :-
    milliseconds(Now),
    Until is Now + Time - 1.0e-3,
    (   Until > Now
    ->  shift(wait(Until)),
        nb_setval(sc2eis_restless, true)
    ;   true
    ).

start_timer(Name, Interval0, Duration0) :-
    milliseconds(Now),
    Start is Now - 1.0e-3,
    Interval is max(1, Interval0),
    Duration is Duration0,
    timers_but(Name, Others),
    append(Others, [timer(Name, Start, Interval, Duration, 0)], Timers),
    must_be_small(Timers),
    nb_setval(sc2eis_timers, Timers).

cancel_timer(Name) :-
    timers_but(Name, Others),
    nb_setval(sc2eis_timers, Others).

timers_but(Name, Others) :-
    nb_getval(sc2eis_timers, Timers),
    exclude(subsumes_term(timer(Name, _, _, _, _)), Timers, Others).

%!  tick_timers is det.
%
%   Gives this cycle a percept for each timer that has passed an interval since the last.

tick_timers :-
    nb_getval(sc2eis_timers, Timers),
    (   Timers == [],
        nb_getval(sc2eis_ticks, [])
    ->  true
    ;   milliseconds(Now),
        advance(Timers, Now, Running, Ticks),
        nb_setval(sc2eis_timers, Running),
        nb_setval(sc2eis_ticks, Ticks),
        nb_setval(sc2eis_restless, true)
    ).

advance([], _, [], []).
advance([timer(Name, Start, Interval, Duration, Last)|Timers], Now, Running, Ticks) :-
    Elapsed is Interval * floor(min(Now - Start, Duration) / Interval),
    (   Elapsed > Last
    ->  Ticks = [Name-Elapsed|MoreTicks]
    ;   Ticks = MoreTicks
    ),
    (   Now - Start < Duration
    ->  Running = [timer(Name, Start, Interval, Duration, Elapsed)|MoreRunning]
    ;   Running = MoreRunning
    ),
    advance(Timers, Now, MoreRunning, MoreTicks).

ticked(Name, Elapsed) :-
    nb_getval(sc2eis_ticks, Ticks),
    member(Name-Elapsed, Ticks).
