:- module(sc2eis_watchdog,
          [ start_watchdog/0,
            stop_watchdog/0,
            start_watch/2,              % +Id, +Loop
            stop_watch/0
          ]).
:- use_module(limits, [limit/2]).

/** <module> Stops a cycle that the inference limit cannot

A built-in counts as one inference however long it takes. The watchdog reads the processor's time,
so that a busy or suspended computer does not set it off.
*/

%!  start_watchdog is det.
%!  stop_watchdog is det.

start_watchdog :-
    thread_create(watch(none, 0), _, [alias(sc2eis_watchdog)]).

stop_watchdog :-
    thread_send_message(sc2eis_watchdog, stop),
    thread_join(sc2eis_watchdog).

%!  start_watch(+Id, +Loop) is det.
%!  stop_watch is det.
%
%   Between the two, the cycle of the agent Id gets problem(limit, [time]) if it takes too long.

start_watch(Id, Loop) :-
    Turn is (Loop << 40) + Id,
    b_setval(sc2eis_turn, Turn),
    set_flag(sc2eis_turn, Turn).

stop_watch :-
    b_setval(sc2eis_turn, none).

watch(Turn0, Since0) :-
    (   thread_get_message(sc2eis_watchdog, stop, [timeout(0.1)])
    ->  true
    ;   get_flag(sc2eis_turn, Turn),
        statistics(process_cputime, Now),
        limit(time, Seconds),
        (   Turn \== Turn0
        ->  Since = Now
        ;   Now - Since0 > Seconds
        ->  Id is Turn /\ 0xffffffffff,
            forall(sc2eis_host:agent(Id, _, Engine),
                   catch(thread_signal(Engine, sc2eis_watchdog:interrupt(Turn)), _, true)),
            Since = Now
        ;   Since = Since0
        ),
        watch(Turn, Since)
    ).

% The signal may arrive after the cycle that it was meant for.
interrupt(Turn) :-
    (   nb_current(sc2eis_turn, Turn)
    ->  throw(problem(limit, [time]))
    ;   true
    ).
