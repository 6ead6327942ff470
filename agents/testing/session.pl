:- module(sc2eis_test_session,
          [ start_test/1,               % +Site
            resume_test/2,              % +Cycles, +Deeds
            end_test/0
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../debugger/inquiries', [answer/3]).
:- use_module('../runtime/limits', [limit/2, with_stack_allowance/1]).
:- use_module('../runtime/population', [known_agent/2]).
:- use_module('../runtime/reports').
:- use_module('../runtime/state/agent').
:- use_module(explaining).
:- use_module(givens, [give/2]).
:- use_module(loader, [test/2]).
:- use_module(requests, [run_test/2]).

/** <module> Serves the running test's requests

Each call runs the test until it ends or needs the Python host, as the last record says.
*/

:- dynamic
    running/1,                          % Engine
    past/2.                             % Cycles, Deeds; once the test has an agent

%!  start_test(+Site) is det.

start_test(Site) :-
    test(Site, Test),
    limit(stack, Megabytes),
    Bytes is Megabytes << 20,
    engine_create(Ending, run_test(Test, Ending), Engine, [stack_limit(Bytes)]),
    assertz(running(Engine)),
    engine_next(Engine, Step),
    take(Step).

%!  resume_test(+Cycles, +Deeds:list) is det.
%
%   The agent has taken that many cycles in all, and the latest have done Deeds.

resume_test(Cycles, Deeds) :-
    retractall(past(_, _)),
    assertz(past(Cycles, Deeds)),
    reply(done).

%!  end_test is det.

end_test :-
    retractall(past(_, _)),
    forall(retract(running(Engine)), engine_destroy(Engine)).

reply(Answer) :-
    running(Engine),
    engine_post(Engine, Answer, Step),
    take(Step).

take(passed) :-
    emit([passed]).
take(error).
take(failed(Site, Goal, Expectation)) :-
    (   past(Cycles, Deeds)
    ->  tested_agent(Agent),
        explain(Expectation, Agent, Cycles, Deeds)
    ;   true
    ),
    emit([failed, Site, Goal]).
take(request(Site, Request)) :-
    catch(serve(Request, Site, Next), problem(Kind, Subjects), true),
    (   nonvar(Kind)
    ->  problem_fields(problem(Kind, Subjects), Fields),
        emit([error, test, Site|Fields])
    ;   Next = reply(Answer)
    ->  reply(Answer)
    ;   emit(Next)
    ).

serve(agent(Kind), Site, [agent, Site, Text]) :-
    !,
    plain_text(Kind, Text).
serve(_, _, _) :-
    \+ past(_, _),
    throw(problem(no_agent, [])).
serve(given(Facts), Site, [give, Site]) :-
    tested_agent(Agent),
    give(Facts, Agent).
serve(wait(Seconds), Site, [wait, Site, Seconds]).
serve(deeds, _, reply(Deeds)) :-
    past(Cycles, Deeds),
    (   Cycles == 0
    ->  throw(problem(no_cycle, []))
    ;   true
    ).
serve(solutions(Goal), Site, Next) :-
    tested_agent(Agent),
    (   Agent == none
    ->  throw(problem(not_started, []))
    ;   with_stack_allowance(answer(Agent, instances(Goal), Records))
    ),
    (   Records = [[problem|Fields]]
    ->  Next = [error, test, Site|Fields]
    ;   findall(Instance, member([instance, Instance], Records), Solutions),
        Next = reply(Solutions)
    ).

tested_agent(Agent) :-
    (   known_agent(1, Agent),
        fields(agent, Agent, [life=life(_, _, _)])
    ->  true
    ;   Agent = none
    ).
