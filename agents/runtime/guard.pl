:- module(sc2eis_guard,
          [ guarded/3                   % +Agent, :Goal, -Outcome
          ]).
:- use_module('../debugger/cycle_log', [note_error/3]).
:- use_module(reports).
:- use_module(sleeping).
:- use_module(state/agent).
:- use_module(state/random_stream, [put_stream_away/1]).
:- use_module(turns, [release/1]).
:- use_module(watchdog, [watched/2]).

/** <module> Runs an agent's code within its limits, and reports what goes wrong
*/

:- meta_predicate guarded(+, 0, -).

%!  guarded(+Agent, :Goal, -Outcome) is det.
%
%   Agent is the running one. Outcome is `done`, `limit` or `error`.

guarded(Agent, Goal, Outcome) :-
    fields(agent, Agent, [key=Key]),
    catch(watched(Key, Goal), Error, true),
    (   fields(agent, Agent, [drawing=false])
    ->  true
    ;   put_stream_away(Agent)
    ),
    (   var(Error)
    ->  Outcome = done
    ;   report(Agent, Error, Outcome)
    ).

report(Agent, Error, Outcome) :-
    stay_awake(Agent),
    fields(agent, Agent, [key=Key]),
    nb_getval(sc2eis_site, Site),
    (   catch(problem_fields(Error, Fields), _, fail)
    ->  true
    ;   Fields = [limit, stack]
    ),
    note_error(Agent, Site, Fields),
    (   Fields = [limit|_]
    ->  Outcome = limit
    ;   Outcome = error
    ),
    (   Error == problem(limit, [time])
    ->  set_field(agent, Agent, state, retired),
        release(Agent),
        emit([retired, Key, Site|Fields])
    ;   emit([error, Key, Site|Fields])
    ).
