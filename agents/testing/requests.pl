:- module(sc2eis_test_requests,
          [ run_test/2,                 % +Test, -Ending
            request/2,                  % +Request, -Answer
            expect/2                    % +Expectation, :Goal
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module('../runtime/guard').
:- use_module('../runtime/reports', [brief_text/2]).
:- use_module('../runtime/state/agent').
:- use_module('../runtime/state/belief_store', [new_store/1, start_beliefs/2]).
:- use_module('../runtime/state/random_stream', [seed_match/1]).
:- use_module('../runtime/state/round', []).
:- use_module('../runtime/watchdog', [watched/2]).

/** <module> The inside of a running test

A test may backtrack, which a frame must not. So it runs in an engine, as an agent of its own with
an agent's limits, and makes requests of whoever runs the frames.
*/

:- meta_predicate expect(+, 0).

%!  run_test(+Test, -Ending) is det.
%
%   Test is test(Program, Bindings, Goals), each of them goal(Site, AsWritten, Safe). Ending is
%   `passed`, `error` once that has been reported, or failed(Site, Goal, Expectation). Goal is the
%   text of the furthest that was tried, and Expectation the last that this made, or `none`.

run_test(test(Program, Bindings, Goals), Ending) :-
    become_tester(Program, Tester),
    nb_setval(sc2eis_furthest, furthest(0, none, none, none)),
    probed(Goals, 1, Bindings, Body),
    guarded(Tester, ( Program:Body -> Held = true ; Held = false ), Outcome),
    (   Outcome \== done
    ->  Ending = error
    ;   Held == true
    ->  Ending = passed
    ;   nb_getval(sc2eis_furthest, furthest(_, Site, Goal, Expectation)),
        Ending = failed(Site, Goal, Expectation)
    ).

become_tester(Program, Tester) :-
    new_record(round, [], Round),
    nb_setval(sc2eis_round, Round),
    nb_setval(sc2eis_site, none),
    seed_match(0),
    new_store(Store),
    new_record(agent, [key= -1, life=life(0, test, Program), program=Program, store=Store], Tester),
    run_as(Tester),
    start_beliefs(Tester, none).

probed([], _, _, true).
probed([goal(Site, Written, Safe)|Goals], N, Bindings, (Note, Safe, Others)) :-
    Note = sc2eis_test_requests:note_attempt(N, Site, Written, Bindings),
    Next is N + 1,
    probed(Goals, Next, Bindings, Others).

note_attempt(N, Site, Written, Bindings) :-
    b_setval(sc2eis_attempt, N),
    (   nb_getval(sc2eis_furthest, furthest(Reached, _, _, _)),
        N > Reached
    ->  \+ \+ ( maplist(name_variable, Bindings),
                brief_text(Written, Text),
                nb_setval(sc2eis_furthest, furthest(N, Site, Text, none))
              )
    ;   true
    ).

name_variable(Name=Value) :-
    ignore(Value = '$VAR'(Name)).

%!  request(+Request, -Answer) is det.

request(Request, Answer) :-
    nb_getval(sc2eis_site, Site),
    engine_yield(request(Site, Request)),
    engine_fetch(Answer),
    fields(agent, [key=Key]),
    watched(Key, true).                 % the time from here on is the test's again

%!  expect(+Expectation, :Goal) is nondet.
%
%   Calls Goal, and notes met(Solution) or unmet(Expectation) in case the test fails.

expect(Expectation, Goal) :-
    (   call(Goal)
    *-> note_expectation(met(Expectation))
    ;   note_expectation(unmet(Expectation)),
        fail
    ).

note_expectation(Expectation) :-
    nb_getval(sc2eis_furthest, Furthest),
    (   b_getval(sc2eis_attempt, N),
        arg(1, Furthest, N)
    ->  nb_setarg(4, Furthest, Expectation)
    ;   true
    ).
