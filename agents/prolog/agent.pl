:- module(sc2eis_agent,
          [ live/0
          ]).
:- use_module(beliefs, []).
:- use_module(chance).
:- use_module(clock, []).
:- use_module(deciding).
:- use_module(limits).
:- use_module(mail, []).
:- use_module(perception).
:- use_module(programs).
:- use_module(reports).
:- use_module(turns, [release/1]).
:- use_module(watchdog, [start_watch/2, stop_watch/0]).

/** <module> One agent's life, which runs in an engine of its own
*/

%!  live
%
%   Answers each turn(Loop, Role, Locals) that is posted to the engine with the agent's acts. Role is
%   role(Id, Program, Kinds, Subscriptions, Suspended, Traced) at first and whenever it has changed,
%   and otherwise `same`.

live :-
    nb_setval(sc2eis_program, none),
    nb_setval(sc2eis_failed, []),
    repeat,
    engine_fetch(turn(Loop, Role, Locals)),
    nb_setval(sc2eis_loop, Loop),
    update_locals(Locals),
    take_role(Role),
    nb_getval(sc2eis_state, State),
    take_turn(State, Loop, Acts),
    engine_yield(Acts),
    fail.

take_role(same).
take_role(role(Me, Program, Kinds, Subscriptions, Suspended, Traced)) :-
    nb_setval(sc2eis_kinds, Kinds),
    nb_setval(sc2eis_subscriptions, Subscriptions),
    (   nb_current(sc2eis_state, retired)
    ->  true
    ;   Suspended == true
    ->  nb_setval(sc2eis_state, suspended(Me))
    ;   nb_setval(sc2eis_state, active(Me, Program, Traced))
    ),
    nb_getval(sc2eis_program, Before),
    (   Before == Program
    ->  true
    ;   nb_setval(sc2eis_program, Program),
        expect_locals(Program),
        sc2eis_beliefs:start_mind(Before, Program),
        sc2eis_mail:start_mailbox,
        sc2eis_clock:start_clock,
        forall(feature(Program, random), seed_once)
    ),
    sc2eis_mail:readdress.

take_turn(retired, _, []).
take_turn(suspended(Me), _, []) :-
    release(Me),
    sc2eis_mail:open_mailbox,
    catch(sc2eis_mail:hold_mail, error(resource_error(_), _), true).
take_turn(active(Me, Program, Traced), Loop, Acts) :-
    release(Me),
    sc2eis_mail:open_mailbox,
    note_failures,
    catch(within_work_limit(cycle(Me, Loop, Program, Traced, Acts)),
          Error,
          ( report(Me, Error),
            Acts = []
          )),
    sc2eis_mail:close_mailbox,
    nb_setval(sc2eis_last_cycle, Loop),
    !.

cycle(Me, Loop, Program, Traced, Acts) :-
    start_watch(Me, Loop),
    (   feature(Program, tables)
    ->  abolish_private_tables          % they may rest on percepts and beliefs
    ;   true
    ),
    (   nb_getval(sc2eis_last_cycle, none)
    ->  run_all(Program, init, '$init')
    ;   true
    ),
    sc2eis_beliefs:drop_achieved_goals,
    run_all(Program, event, '$event'),
    sc2eis_beliefs:drop_achieved_goals,
    decide(Program, Me, Traced, Acts),
    stop_watch.

% Each clause is called by its site, so that a cut in one does not reach the others.
run_all(Program, Hook, Name) :-
    (   hook(Program, Hook, Site),
        nb_setval(sc2eis_site, Site),
        call(Program:Name, Site),
        fail
    ;   true
    ).

report(Me, Error) :-
    (   nb_current(sc2eis_site, Site)
    ->  true
    ;   Site = none
    ),
    (   catch(problem_fields(Error, Fields), _, fail)
    ->  true
    ;   Fields = [limit, stack]
    ),
    (   Error == problem(limit, [time])
    ->  nb_setval(sc2eis_state, retired),
        release(Me),
        emit([retired, Me, Site|Fields])
    ;   emit([error, Me, Site|Fields])
    ).
