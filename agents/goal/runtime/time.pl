:- module(sc2eis_goal_time,
          [ milliseconds/1,             % -Now
            sleep_for/1,                % +Milliseconds
            start_timer/3,              % +Name, +Interval, +Duration
            cancel_timer/1,             % ?Name
            tick_timers/1,              % +Mind
            ticked/2                    % ?Name, ?Elapsed
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../runtime/limits', [must_be_small/1]).
:- use_module('../../runtime/sleeping', [stay_awake/0]).
:- use_module('../../runtime/state/round', []).
:- use_module(mind).

/** <module> GOAL's sleep and timers, in game time
*/

%!  milliseconds(-Now) is det.

milliseconds(Now) :-
    fields(round, [now=Seconds]),
    Now is 1000 * Seconds + 1.0e-6.     % so that rounding cannot make anything a frame late

%!  sleep_for(+Milliseconds) is det.

sleep_for(Time) :-
    milliseconds(Now),
    Until is Now + Time - 1.0e-3,
    (   Until > Now
    ->  stay_awake,
        shift(wait(Until)),
        stay_awake
    ;   true
    ).

%!  start_timer(+Name, +Interval, +Duration) is det.
%!  cancel_timer(?Name) is det.

start_timer(Name, Interval0, Duration0) :-
    milliseconds(Now),
    Start is Now - 1.0e-3,
    Interval is max(1, Interval0),
    Duration is Duration0,
    timers_but(Name, Others),
    append(Others, [timer(Name, Start, Interval, Duration, 0)], Timers),
    must_be_small(Timers),
    set_timers(Timers).

cancel_timer(Name) :-
    timers_but(Name, Others),
    set_timers(Others).

set_timers(Timers) :-
    mind(Mind),
    set_field(mind, Mind, timers, Timers),
    stay_awake.

timers_but(Name, Others) :-
    mind(Mind),
    fields(mind, Mind, [timers=Timers]),
    exclude(subsumes_term(timer(Name, _, _, _, _)), Timers, Others).

%!  tick_timers(+Mind) is det.
%
%   Gives this cycle a percept for each timer that has passed an interval since the last.

tick_timers(Mind) :-
    fields(mind, Mind, [timers=Timers]),
    milliseconds(Now),
    advance(Timers, Now, Running, Ticks),
    set_field(mind, Mind, ticks, Ticks),
    set_timers(Running).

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

%!  ticked(?Name, ?Elapsed) is nondet.

ticked(Name, Elapsed) :-
    mind(Mind),
    fields(mind, Mind, [ticks=Ticks]),
    member(Name-Elapsed, Ticks).
