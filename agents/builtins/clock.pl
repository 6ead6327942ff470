:- module(sc2eis_clock,
          [ gameTime/1,                 % -Seconds
            seconds/2,                  % +Loops, -Seconds
            every/1,                    % +Seconds
            startTimer/2,               % +Name, +Seconds
            cancelTimer/1,              % ?Name
            timerRunning/1,             % ?Name
            timerExpired/1              % ?Name
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../runtime/limits').
:- use_module('../runtime/sleeping').
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/round', []).

/** <module> Time

All time is game time, so a game repeats exactly however fast the computer is. A frame is 4 loops,
or 0.18 seconds. Timers are private to the agent.
*/

%!  gameTime(-Seconds) is det.
%
%   The seconds since the game began.

gameTime(Seconds) :-
    stay_awake,
    fields(round, [now=Seconds]).

%!  seconds(+Loops, -Seconds) is det.
%
%   Converts game loops, in which percepts and knowledge give times.

seconds(Loops, Seconds) :-
    fields(round, [rate=Rate]),
    Seconds is Loops / Rate.

%!  every(+Seconds) is semidet.
%
%   Holds in the agent's first cycle, and then in one cycle each time that the game clock passes a
%   multiple of Seconds.

every(Seconds) :-
    current(agent, Agent),
    fields(agent, Agent, [since=Since]),
    (   (   Since == birth
        ;   Seconds =< 0
        )
    ->  stay_awake(Agent)
    ;   fields(round, [now=Now, previous=Previous, rate=Rate]),
        (   Since == frame
        ->  Then = Previous
        ;   Then = Since
        ),
        Passed is floor(Now / Seconds),
        (   Passed > floor(Then / Seconds)
        ->  stay_awake(Agent)
        ;   wake_by(Agent, (Passed + 1) * min(Seconds, 1.0e9) * Rate),
            fail
        )
    ).

%!  startTimer(+Name, +Seconds) is det.
%
%   Starts a timer, or starts it again. Name is any term without variables.

startTimer(Name, Seconds) :-
    (   ground(Name)
    ->  gameTime(Now),
        End is Now + Seconds,
        timers_but(Name, Others),
        must_be_small([Name|Others]),
        set_field(agent, timers, [Name-End|Others])
    ;   throw(problem(unground, [startTimer(Name, Seconds)]))
    ).

%!  cancelTimer(?Name) is det.
%
%   Forgets each timer that matches, whether it is running or has expired.

cancelTimer(Name) :-
    timers_but(Name, Others),
    stay_awake,
    set_field(agent, timers, Others).

timers_but(Name, Others) :-
    fields(agent, [timers=Timers]),
    exclude(subsumes_term(Name-_), Timers, Others).

%!  timerRunning(?Name) is nondet.
%
%   The timer has been started, and its time is not up.

timerRunning(Name) :-
    time_left(Name, Left),
    Left > 0.

%!  timerExpired(?Name) is nondet.
%
%   The timer's time is up. This holds until it is started again or cancelled.

timerExpired(Name) :-
    time_left(Name, Left),
    Left =< 0.

time_left(Name, Left) :-
    current(agent, Agent),
    fields(agent, Agent, [timers=Timers]),
    member(Name-End, Timers),
    fields(round, [now=Now, rate=Rate]),
    Left is End - Now - 1.0e-9,         % so that rounding cannot make it a frame late
    (   Left > 0
    ->  wake_by(Agent, min(End, 1.0e9) * Rate)
    ;   true
    ).
