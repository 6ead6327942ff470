:- module(sc2eis_guard,
          [ guarded/3                   % +Key, :Goal, -Outcome
          ]).
:- use_module(limits).
:- use_module(reports).
:- use_module(turns, [release/1]).
:- use_module(watchdog, [start_watch/2, stop_watch/0]).

/** <module> Runs an agent's code within its limits, and reports what goes wrong
*/

:- meta_predicate guarded(+, 0, -).

%!  guarded(+Key, :Goal, -Outcome) is det.
%
%   Outcome is `done`, `limit` or `error`.

guarded(Key, Goal, Outcome) :-
    catch(watched(Key, Goal, Outcome), Error, report(Key, Error, Outcome)).

watched(Key, Goal, done) :-
    nb_getval(sc2eis_loop, Loop),
    start_watch(Key, Loop),
    within_work_limit(Goal),
    stop_watch.

report(Key, Error, Outcome) :-
    nb_setval(sc2eis_restless, true),
    current_site(Site),
    (   catch(problem_fields(Error, Fields), _, fail)
    ->  true
    ;   Fields = [limit, stack]
    ),
    (   Fields = [limit|_]
    ->  Outcome = limit
    ;   Outcome = error
    ),
    (   Error == problem(limit, [time])
    ->  nb_setval(sc2eis_state, retired),
        release(Key),
        emit([retired, Key, Site|Fields])
    ;   emit([error, Key, Site|Fields])
    ).
