:- module(sc2eis_agent,
          [ live/0
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(beliefs, []).
:- use_module(chance).
:- use_module(clock, []).
:- use_module(deciding).
:- use_module(inquiries, [copy_of_mind/1]).
:- use_module(limits).
:- use_module(mail, []).
:- use_module(minds).
:- use_module(perception).
:- use_module(programs).
:- use_module(reports).
:- use_module(turns, [release/1]).
:- use_module(watchdog, [start_watch/2, stop_watch/0]).

/** <module> One agent's life, which runs in an engine of its own

An agent is *restless* after a cycle that changed anything, or read anything that can change without
notice, such as the time. Otherwise its next cycle would be the same, so it sleeps until it has news.
*/

%!  live
%
%   Answers each turn(Round, Role, Locals) that is posted to the engine with the agent's acts.
%   Round is round(Loop, Changed, Tracing), where Changed names what is new for all agents. Role is
%   role(Key, Program, Kinds, Subscriptions, Suspended, Traced) at first and whenever it has
%   changed, and otherwise `same`.

live :-
    nb_setval(sc2eis_program, none),
    nb_setval(sc2eis_failed, []),
    repeat,
    engine_fetch(Request),
    serve(Request, Answer),
    engine_yield(Answer),
    fail.

serve(mind, Mind) :-
    copy_of_mind(Mind).
serve(turn(round(Loop, Changed, Tracing), Role, Locals), Acts) :-
    nb_setval(sc2eis_loop, Loop),
    (   Tracing == off
    ->  true
    ;   open_trace(Tracing, Locals)
    ),
    update_locals(Locals),
    take_role(Role),
    nb_getval(sc2eis_state, State),
    sc2eis_mail:open_mailbox,
    take_turn(State, Loop, news(Locals, Changed), Tracing, Acts),
    (   Tracing == off
    ->  true
    ;   nb_getval(sc2eis_program, Program),
        close_trace(Tracing, Program)
    ).

take_role(same).
take_role(role(Key, Program, Kinds, Subscriptions, Suspended, Traced)) :-
    nb_setval(sc2eis_key, Key),
    nb_setval(sc2eis_kinds, Kinds),
    nb_setval(sc2eis_subscriptions, Subscriptions),
    nb_setval(sc2eis_restless, true),
    (   nb_current(sc2eis_state, retired)
    ->  true
    ;   Suspended == true
    ->  nb_setval(sc2eis_state, suspended(Key))
    ;   nb_setval(sc2eis_state, active(Key, Program, Traced))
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

take_turn(retired, _, _, _, []).
take_turn(suspended(Me), _, _, _, []) :-
    release(Me),
    catch(sc2eis_mail:hold_mail, error(resource_error(_), _), true).
take_turn(active(Me, Program, Traced), Loop, News, Tracing, Acts) :-
    sc2eis_clock:tick(Loop),
    (   nb_getval(sc2eis_restless, false),
        Tracing == off,
        \+ has_news(News),
        \+ feature(Program, random)
    ->  Acts = []
    ;   nb_setval(sc2eis_restless, false),
        release(Me),
        note_failures,
        catch(within_work_limit(cycle(Me, Loop, Program, watch(Traced, Tracing), Acts)),
              Error,
              ( report(Me, Error),
                Acts = []
              )),
        sc2eis_mail:close_mailbox
    ),
    !.

has_news(news([_|_], _)).
has_news(news(_, Changed)) :-
    nb_getval(sc2eis_subscriptions, Names),
    member(Name, Changed),
    memberchk(Name, [posted|Names]).
has_news(_) :-
    sc2eis_mail:has_mail.

cycle(Me, Loop, Program, Watch, Acts) :-
    start_watch(Me, Loop),
    (   feature(Program, tables)
    ->  abolish_private_tables          % they may rest on percepts and beliefs
    ;   true
    ),
    Watch = watch(_, Tracing),
    (   nb_getval(sc2eis_cycles, none-_)
    ->  run_all(Tracing, Program, init, '$init')
    ;   true
    ),
    sc2eis_beliefs:drop_achieved_goals,
    run_all(Tracing, Program, event, '$event'),
    sc2eis_beliefs:drop_achieved_goals,
    decide(Program, Me, Watch, Acts),
    stop_watch.

% Each clause is called by its site, so that a cut in one does not reach the others. Tracing takes
% no inference after a clause's first solution, so that it does not push a cycle over its limit.
run_all(off, Program, Hook, Name) :-
    (   hook(Program, Hook, Site),
        nb_setval(sc2eis_site, Site),
        call(Program:Name, Site),
        fail
    ;   true
    ).
run_all(trace(_, _), Program, Hook, Name) :-
    (   hook(Program, Hook, Site),
        nb_setval(sc2eis_site, Site),
        Noted = noted(_),
        call(Program:Name, Site, Values),
        Noted = noted(Yet),
        var(Yet),
        nb_setarg(1, Noted, true),
        note_firing(Site, Values, [], no),
        fail
    ;   true
    ).

report(Me, Error) :-
    nb_setval(sc2eis_restless, true),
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
