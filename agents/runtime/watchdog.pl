:- module(sc2eis_watchdog,
          [ start_watchdog/0,
            stop_watchdog/0,
            watched/2,                  % +Key, :Goal
            rest_watchdog/0
          ]).
:- use_module(limits, [limit/2]).

/** <module> Stops a cycle that takes too many inferences, or too much time

A built-in counts as one inference however long it takes. So a second thread reads the processor's
time, which a busy or suspended computer does not run up.
*/

:- meta_predicate watched(+, 0).

%!  start_watchdog is det.
%!  stop_watchdog is det.

start_watchdog :-
    thread_self(Host),
    thread_create(watch(Host, none, 0), _, [alias(sc2eis_watchdog)]).

stop_watchdog :-
    thread_send_message(sc2eis_watchdog, stop),
    thread_join(sc2eis_watchdog).

%!  watched(+Key, :Goal) is det.
%
%   Runs Goal once, as that agent's turn.
%
%   @error problem(limit, [Name]) if it passes the limit `work` or `time`.

watched(Key, Goal) :-
    limit(work, Inferences),
    set_flag(sc2eis_watched, Key),
    call_with_inference_limit(Goal, Inferences, Result),
    !,
    (   Result == inference_limit_exceeded
    ->  throw(Result)
    ;   true
    ).

%!  rest_watchdog is det.
%
%   The time from now to the next turn is nobody's.

rest_watchdog :-
    set_flag(sc2eis_watched, 0),
    flag(sc2eis_rests, Rests, Rests + 1).

turn(Rests-Key) :-
    get_flag(sc2eis_rests, Rests),
    get_flag(sc2eis_watched, Key).

watch(Host, Turn0, Since0) :-
    (   thread_get_message(sc2eis_watchdog, stop, [timeout(0.1)])
    ->  true
    ;   turn(Turn),
        statistics(process_cputime, Now),
        limit(time, Seconds),
        (   ( Turn \== Turn0 ; Turn = _-0 )
        ->  Since = Now
        ;   Now - Since0 > Seconds
        ->  forall(( Thread = Host ; current_engine(Thread) ),      % a unit test is an engine
                   catch(thread_signal(Thread, sc2eis_watchdog:interrupt(Turn)), error(_, _), true)),
            Since = Now
        ;   Since = Since0
        ),
        watch(Host, Turn, Since)
    ).

% The signal may arrive after the turn that it was meant for, or between two.
interrupt(Turn) :-
    (   turn(Turn),
        prolog_current_frame(Frame),
        prolog_frame_attribute(Frame, parent_goal, sc2eis_watchdog:watched(_, _))
    ->  throw(problem(limit, [time]))
    ;   true
    ).
