:- use_module(library(plunit)).
:- use_module('../../agents/runtime/turns').

:- begin_tests(turns).

% A barracks with a reactor (1) and two workers (2, 3).
round(Minerals, Used) :-
    retractall(sc2eis_turns:capability(_, _, _, _, _, _, _, _, _, _, _, _, _)),
    forall(member(Capability,
                  [ capability(barracks, 'Barracks', train, marine, 50, 0, 1, 0, [], '', line, [], _),
                    capability(barracks, 'Flying', move, '', 0, 0, 0, 0, [], '', none, [], _),
                    capability(scv, 'SCV', build, bunker, 100, 0, 0, 0, [barracks], '', none, [], _),
                    capability(scv, 'SCV', build, armory, 150, 0, 0, 0, [factory], '', none, [], _)
                  ]),
           assertz(sc2eis_turns:Capability)),
    maplist(release, [1, 2, 3]),
    new_round([stock(Minerals, 0, Used, 15, [barracks], [])],
              [ readiness(1, 'Barracks', '', 0, 2, 0, 8, 0, reactor, -1, '', _, _, _, _),
                readiness(2, 'SCV', '', 0, 1, 0, 5, 0, '', -1, '', _, _, _, _),
                readiness(3, 'SCV', absent, 0, 1, 0, 5, 0, '', -1, bunker, _, _, _, _)
              ]).

reason(Id, Actions, Reason) :-
    try_actions(Id, Actions, Verdict),
    (   Verdict = impossible(_, Reason)
    ->  true
    ;   Reason = Verdict
    ).

test(a_reactor_gives_two_lines, Reasons == [busy, possible]) :-
    round(500, 0),
    Marine = train(marine),
    maplist(reason(1), [[Marine, Marine, Marine], [Marine, Marine, queued(Marine)]], Reasons).

test(a_skipped_list_spends_nothing, Reasons == [noMinerals, possible, noMinerals]) :-
    round(99, 0),
    maplist(reason(1), [[train(marine), train(marine)], [train(marine)], [train(marine)]], Reasons).

test(supply_can_be_over_the_cap, Reasons == [noSupply, possible]) :-
    round(500, 20),
    maplist(reason, [1, 2], [[train(marine)], [build(bunker)]], Reasons).

test(each_obstacle_is_named, Reasons == [wrongMode, prerequisite(factory), absent]) :-
    round(500, 0),
    maplist(reason, [1, 2, 3], [[move(1, 1)], [build(armory)], [build(armory)]], Reasons).

test(repeating_an_order_is_free, Reason == possible) :-
    round(0, 0),
    reason(3, [build(bunker)], Reason).

test(a_reservation_lasts_until_it_is_released, Before-After == reserved(bunker)-possible) :-
    round(149, 0),
    withhold(2, bunker),
    reason(1, [train(marine)], Before),
    release(2),
    reason(1, [train(marine)], After).

:- end_tests(turns).
