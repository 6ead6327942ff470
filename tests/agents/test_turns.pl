:- use_module(library(plunit)).
:- use_module('../../agents/runtime/state/agent', [new_record/3]).
:- use_module('../../agents/runtime/turns').

:- begin_tests(turns).

% Whatever Values leave out is as in Usual, or else 0.
message(Name, Usual, Values, Term) :-
    sc2eis_contract:message_fields(Name, Fields),
    append(Values, Usual, Known),
    findall(Value,
            ( member(Field, Fields), ( memberchk(Field=Value, Known) -> true ; Value = 0 ) ),
            Arguments),
    Term =.. [Name|Arguments].

capability(Type, Form, Verb, Values) :-
    Usual = [ type=Type, form=Form, verb=Verb, product='', needs=[], addon='', slot=none, counts=[],
              becomes=''
            ],
    message(capability, Usual, Values, Capability),
    learn_capability(Capability).

readiness(Form, Values, Readiness) :-
    Usual = [ form=Form, coming_form=Form, hindrance='', lines=1, queue_limit=5, addon='', source= -1,
              building='', attached=false
            ],
    message(readiness, Usual, Values, Readiness).

unit(barracks, Unit) :-
    readiness('Barracks', [lines=2, queue_limit=8, addon=reactor, attached=true], Unit).
unit(worker, Unit) :-
    readiness('SCV', [], Unit).
unit(builder, Unit) :-
    readiness('SCV', [hindrance=absent, building=bunker, site_x=5, site_y=6], Unit).

round(Minerals, Used) :-
    capability(barracks, 'Barracks', train, [product=marine, minerals=50, supply=1, slot=line]),
    capability(barracks, 'Barracks', lift, [slot=allLines, becomes='Flying']),
    capability(barracks, 'Flying', move, []),
    capability(scv, 'SCV', build, [product=bunker, minerals=100, needs=[barracks]]),
    capability(scv, 'SCV', build, [product=armory, minerals=150, needs=[factory]]),
    restock([stock(Minerals, 0, Used, 15, [barracks], [])], []).

reason(Name, Actions, Reason) :-
    unit(Name, Unit),
    try_actions(Unit, Actions, Verdict),
    (   Verdict = impossible(_, Reason)
    ->  true
    ;   Reason = possible
    ).

test(a_reactor_gives_two_lines, Reasons == [busy, possible]) :-
    round(500, 0),
    Marine = train(marine),
    maplist(reason(barracks), [[Marine, Marine, Marine], [Marine, Marine, queued(Marine)]], Reasons).

test(a_skipped_list_spends_nothing, Reasons == [noMinerals, possible, noMinerals]) :-
    round(99, 0),
    Marine = train(marine),
    maplist(reason(barracks), [[Marine, Marine], [Marine], [Marine]], Reasons).

test(supply_can_be_over_the_cap, Reasons == [noSupply, possible]) :-
    round(500, 20),
    maplist(reason, [barracks, worker], [[train(marine)], [build(bunker)]], Reasons).

test(each_obstacle_is_named, Reasons == [wrongMode, prerequisite(factory), absent]) :-
    round(500, 0),
    Armory = build(armory),
    maplist(reason, [barracks, worker, builder], [[move(1, 1)], [Armory], [Armory]], Reasons).

test(a_list_follows_the_mode, Reasons == [possible, wrongMode]) :-
    round(500, 0),
    Lift = ability(lift),
    maplist(reason(barracks), [[Lift, queued(move(1, 1))], [Lift, queued(train(marine))]], Reasons).

test(repeating_an_order_is_free_at_the_same_site, Reasons == [possible, possible, absent]) :-
    round(0, 0),
    maplist(reason(builder), [[build(bunker)], [build(bunker, 5, 6)], [build(bunker, 5, 7)]], Reasons).

test(a_reservation_lasts_until_it_is_released, Before-After == reserved(bunker)-possible) :-
    round(149, 0),
    new_record(agent, [key=2], Agent),
    withhold(Agent, bunker),
    reason(barracks, [train(marine)], Before),
    release(Agent),
    reason(barracks, [train(marine)], After).

:- end_tests(turns).
