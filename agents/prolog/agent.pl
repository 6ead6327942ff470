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
:- use_module(watchdog, [watched/2]).

/** <module> One agent's life, which runs in an engine of its own
*/

%!  live
%
%   Takes one turn for each turn(Loop, Role, Locals) that is posted to the engine. Role is `same`,
%   or role(Program, Kinds, Subscriptions, Suspended, Traced) when any of those has changed.

live :-
    clear_locals,
    nb_setval(sc2eis_program, none),
    nb_setval(sc2eis_failed, []),
    nb_setval(sc2eis_retired, false),
    repeat,
    engine_fetch(turn(Loop, Role, Locals)),
    nb_setval(sc2eis_loop, Loop),
    update_locals(Locals),
    take_role(Role),
    take_turn(Loop),
    engine_yield(done),
    fail.

take_role(same).
take_role(role(Program, Kinds, Subscriptions, Suspended, Traced)) :-
    nb_setval(sc2eis_kinds, Kinds),
    nb_setval(sc2eis_subscriptions, Subscriptions),
    nb_setval(sc2eis_suspended, Suspended),
    nb_setval(sc2eis_traced, Traced),
    nb_getval(sc2eis_program, Before),
    (   Before == Program
    ->  true
    ;   nb_setval(sc2eis_program, Program),
        sc2eis_beliefs:start_mind(Before, Program),
        sc2eis_mail:start_mailbox,
        sc2eis_clock:start_clock,
        forall(feature(Program, random), seed_once)
    ).

take_turn(Loop) :-
    me(Me),
    release(Me),
    sc2eis_mail:open_mailbox,
    (   nb_getval(sc2eis_retired, true)
    ->  true
    ;   nb_getval(sc2eis_suspended, true)
    ->  catch(sc2eis_mail:hold_mail, error(resource_error(_), _), true)
    ;   note_failures,
        nb_getval(sc2eis_program, Program),
        catch(within_work_limit(watched(Me, cycle(Program))), Error, report(Me, Error)),
        sc2eis_mail:close_mailbox,
        nb_setval(sc2eis_last_cycle, Loop)
    ),
    !.

cycle(Program) :-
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
    decide(Program).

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
    ->  nb_setval(sc2eis_retired, true),
        emit([retired, Me, Site|Fields])
    ;   emit([error, Me, Site|Fields])
    ).
