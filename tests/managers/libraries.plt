% The agents are those of test_libraries.py.

base :-
    agent(builder),
    given([ownRace(terran), own(2, commandCenter, 30, 30), own(3, scv, 60, 60), own(4, scv, 32, 30),
           own(5, supplyDepot, 36, 30), count(commandCenter, 1), count(supplyDepot, 1),
           count(scv, 12), count(worker, 12), harvesters(20, 12, 16)]).

with_barracks(Addon) :-
    base,
    given([own(6, barracks, 40, 30), count(barracks, 1), freeProducer(6, barracks, 1, Addon)]).

test(the_nearest_worker_builds_a_step_once_its_supply_is_reached) :-
    base, given([resources(500, 0, 13, 23)]), cycle, \+ sends(_, _),
    given([resources(500, 0, 14, 23)]), wait(0.6), sends(4, buy(build(barracks), 1)).

test(a_step_stays_wanted_when_supply_is_lost) :-
    base, given([resources(0, 0, 14, 23)]), cycle,
    given([resources(150, 0, 9, 23)]), wait(0.6), sends(_, buy(build(barracks), 1)).

test(supply_comes_first_and_is_saved_up_for) :-
    base, given([freeProducer(2, commandCenter, 1, none), resources(90, 0, 21, 23)]),
    cycle, \+ sends(_, _),
    given([resources(100, 0, 21, 23)]), wait(0.6), sends(_, buy(build(supplyDepot), 2)),
    \+ sends(2, _).

test(supply_that_is_on_its_way_counts) :-
    base, given([count(supplyDepot, 2), resources(100, 0, 21, 23)]), cycle, \+ sends(_, _).

test(nothing_is_saved_for_a_maker_that_is_busy) :-
    base, given([resources(150, 0, 14, 23)]), cycle, sends(_, buy(build(barracks), 1)),
    base, given([resources(150, 0, 14, 23), freeProducer(2, commandCenter, 1, none)]), cycle,
    sends(2, buy(train(scv), _)), \+ sends(4, _).

test(what_a_step_needs_is_bought_first) :-
    with_barracks(none), given([resources(60, 100, 30, 60)]), cycle,
    sends(6, buy(buildAddon(barracksTechLab), 1)).

test(research_is_ordered_once) :-
    with_barracks(techLab),
    given([own(7, barracksTechLab, 42, 30), count(barracksTechLab, 1), resources(100, 100, 30, 60),
           freeProducer(7, barracksTechLab, 1, none)]),
    cycle, sends(7, buy(research(stimpack), 1)),
    given([researchUnderway(stimpack)]), wait(0.6), \+ sends(7, _).

test(a_town_hall_morphs_before_it_trains) :-
    with_barracks(none),
    given([freeProducer(2, commandCenter, 1, none), resources(150, 0, 50, 90)]), cycle,
    sends(2, buy(morph(orbitalCommand), 1)).

test(the_type_that_is_furthest_behind_its_share_is_trained) :-
    forall(member(Marauders-Type, [1-marauder, 3-marine]),
           ( with_barracks(techLab),
             given([own(7, barracksTechLab, 42, 30), count(marine, 7), count(marauder, Marauders),
                    resources(200, 50, 20, 60)]),
             cycle, sends(6, buy(train(Type), _))
           )).

test(the_army_can_come_before_workers) :-
    with_barracks(none),
    given([freeProducer(2, commandCenter, 1, none), freeProducer(6, barracks, 1, none),
           resources(50, 0, 20, 60), alarm]),
    cycle, sends(6, buy(train(marine), _)), \+ sends(2, _).

test(a_building_without_a_site_keeps_no_money) :-
    base, given([resources(150, 0, 14, 23), received(4, noSite(barracks))]), cycle,
    wait(5), \+ sends(_, _),
    wait(10), sends(_, buy(build(barracks), 1)).

test(an_order_that_nothing_comes_of_is_put_aside) :-
    base, given([resources(150, 0, 12, 23), freeProducer(2, commandCenter, 1, none)]),
    wait(11), wait(5), \+ sends(2, _).

test(spare_money_buys_more_production) :-
    base, given([own(6, barracks, 40, 30), count(barracks, 1), resources(900, 0, 20, 60)]),
    cycle, sends(_, buy(build(barracks), 2)).

test(it_expands_when_the_fields_run_out) :-
    base, given([harvesters(20, 12, 6), resources(400, 0, 12, 60)]),
    cycle, sends(_, buy(build(commandCenter), 2)).

test(a_producer_buys_only_what_is_still_missing) :-
    agent(barracks),
    given([received(9, buy(train(marine), 3)), count(marine, 2)]), cycle, does(train(marine)),
    given([received(9, buy(train(marine), 3)), count(marine, 3)]), cycle, does([]).

test(a_producer_tells_of_a_missing_site) :-
    agent(probe), given([actionFailed(build(forge), noSite)]), cycle, sends(manager, noSite(forge)).

mine(Source) :-
    agent(scv),
    given([position(10, 10), mineralField(id: 7, x: 12, y: 10), mineralField(id: 8, x: 40, y: 10),
           own(9, refinery, 10, 16), count(worker, 20), resources(100, 0, 20, 30),
           order(primary: gather, targetId: Source)]).

test(an_idle_worker_takes_the_closest_field_with_room) :-
    mine(-1), given([condition(idle), harvesters(7, 1, 2), harvesters(8, 0, 2)]),
    cycle, does(gather(7)),
    given([harvesters(7, 2, 2)]), cycle, does(gather(8)).

test(a_worker_leaves_a_crowded_field) :-
    mine(7), given([harvesters(7, 2, 2), harvesters(8, 0, 2)]), cycle, does([]),
    given([harvesters(7, 3, 2)]), wait(2.2), does(gather(8)).

test(gas_is_filled_until_it_piles_up) :-
    mine(7), given([harvesters(7, 2, 2), harvesters(9, 2, 3)]), cycle, does(gather(9)),
    mine(9), given([harvesters(7, 1, 2), harvesters(9, 3, 3), resources(100, 600, 20, 30)]),
    cycle, does(gather(7)).

test(an_orbital_drops_a_mule_on_the_richest_field) :-
    agent(orbitalCommand),
    given([status(energy: 50), harvesters(7, 2, 2), harvesters(8, 2, 2),
           mineralField(id: 7, amount: 300), mineralField(id: 8, amount: 900)]),
    cycle, does(ability(calldownMule, 8)).

test(a_nexus_boosts_research_first_and_nothing_twice) :-
    agent(nexus),
    given([status(energy: 100), own(1, nexus, 0, 0), own(2, forge, 0, 0), own(3, pylon, 0, 0)]),
    cycle, does(ability(chronoBoost, 2)),
    wait(1.2), does(ability(chronoBoost, 1)), \+ does(ability(chronoBoost, 2)).

test(a_queen_injects_a_hatchery_that_no_other_has) :-
    agent(queen),
    given([status(energy: 25, conditions: [idle]), own(2, hatchery, 1, 1), own(3, lair, 9, 9),
           posted(injected(2), true)]),
    cycle, does(ability(injectLarva, 3)).

test(a_depot_in_the_wall_rises_for_enemies_on_the_ground_alone) :-
    agent(supplyDepot), given([position(10, 10), condition(lowered), wallSite(10, 10, 2)]),
    given([enemy(id: 5, type: mutalisk, x: 12, y: 12)]), cycle, \+ does(ability(raise)),
    given([enemy(id: 6, type: zergling, x: 12, y: 12)]), wait(0.6), does(ability(raise)).

test(the_wall_is_filled_in_order_and_protoss_leaves_a_door) :-
    agent(supplyDepot),
    given([wallSite(10, 10, 2), wallSite(12, 11, 3), wallSite(13, 14, 2), count(supplyDepot, 1)]),
    cycle,
    believes(wallSpot(supplyDepot, 13, 14)), believes(wallSpot(barracks, 12, 11)),
    believes(wallSpot(pylon, 13, 14)),
    given([count(pylon, 1)]), cycle, \+ believes(wallSpot(pylon, _, _)).

near(Type, Distance) :-
    X is 20 + Distance,
    given([position(20, 20), nearestEnemy(5, Distance), enemy(id: 5, type: Type, x: X, y: 20)]).

test(a_unit_shoots_when_ready_and_kites_a_shorter_range_while_it_reloads) :-
    agent(marine), near(zealot, 2), given([bestTarget(5)]), cycle, does(attack(5)),
    given([\+ bestTarget(_), condition(coolingDown)]), cycle, does(move(18, 20)),
    near(stalker, 2), cycle, does([]).

test(a_unit_takes_on_what_is_near_and_armed) :-
    agent(marine), near(roach, 8), cycle, does(attack(28, 20)),
    near(pylon, 8), cycle, does([]).

member_with(Type, Order) :-
    agent(Type),
    given([received(9, join(attackers)), posted(order(attackers), Order), position(50, 20)]).

test(a_soldier_far_ahead_goes_back_to_its_squad) :-
    member_with(marauder, attack(90, 20)), given([posted(centre(attackers), 45-20)]),
    cycle, does(attack(90, 20)),
    given([posted(centre(attackers), 30-20)]), cycle, does(attack(30, 20)).

test(a_retreat_comes_before_a_fight) :-
    member_with(marauder, retreat(10, 20)), given([bestTarget(5)]), cycle, does(move(10, 20)).

test(an_unarmed_unit_stays_in_the_middle) :-
    member_with(observer, attack(90, 20)), given([posted(centre(attackers), 56-20)]),
    cycle, does(Action), arg(1, Action, 56).

test(militia_stop_when_the_calls_do) :-
    agent(drone), given([received(9, defend(5, 6))]), cycle, does(attack(5, 6)),
    wait(2), \+ does(stop),
    wait(1), does(stop).

units(Percept, Type, First, N, X) :-
    Last is First + N - 1,
    findall(Fact,
            ( between(First, Last, Id), Fact =.. [Percept, id: Id, type: Type, x: X, y: 20] ),
            Facts),
    given(Facts).

army(N, X) :-
    agent(general), given([own(2, commandCenter, 20, 20), enemyStart(120, 20), lastSeen(124, 20, -1)]),
    units(own, marine, 100, N, X).

test(a_small_army_waits_and_a_large_one_attacks) :-
    army(9, 26), cycle, sends(100, join(guard)), posts(order(guard), wait(26, 20)),
    units(own, marine, 109, 1, 26), wait(1.2), posts(order(attackers), attack(120, 20)).

test(no_attack_is_made_on_a_stronger_army) :-
    army(12, 26), units(enemy, roach, 200, 12, 110), wait(2),
    believes(outmatched), \+ sends(_, join(attackers)).

test(attackers_fall_back_from_a_fight_that_they_would_lose) :-
    army(12, 80), wait(1.2), believes(inSquad(100, attackers)),
    units(enemy, roach, 200, 20, 90), wait(1.2), posts(order(guard), retreat(26, 20)).

test(a_unit_that_is_gone_leaves_its_squad) :-
    army(2, 26), cycle, given([\+ own(id: 100)]), wait(1.2),
    \+ believes(inSquad(100, _)), believes(inSquad(101, guard)).

test(a_squad_of_its_own_lasts_while_its_rule_holds) :-
    army(2, 26), given([raiding]), cycle, believes(inSquad(100, raiders)),
    given([\+ raiding]), wait(1.2), believes(inSquad(100, guard)).

test(the_guard_meets_a_threat_but_not_a_scout) :-
    army(6, 26), units(enemy, probe, 200, 1, 35), cycle, posts(order(guard), wait(_, _)),
    units(enemy, zealot, 201, 1, 34), wait(1.2), posts(order(guard), attack(34, 20)).

test(workers_fight_a_few_and_leave_many) :-
    army(0, 0), given([own(3, commandCenter, 20, 70)]), units(own, scv, 50, 16, 18),
    units(enemy, zergling, 200, 2, 22), cycle, sends(50, defend(22, 20)), \+ sends(65, _),
    given([\+ enemy(type: zergling), enemy(id: 210, type: ultralisk, x: 20, y: 12),
           enemy(id: 211, type: ultralisk, x: 20, y: 12)]),
    wait(1.2), sends(65, evacuate(20, 70)).

test(numbers_and_what_can_be_hit_decide_the_odds) :-
    agent(judge), cycle,
    believes(odds([10*marine], [10*marine], Even)), Even =:= 1,
    believes(odds([20*marine], [10*marine], Double)), abs(Double - 2) < 0.05,
    believes(odds([10*roach], [3*voidRay], Helpless)), Helpless < 1,
    believes(odds([], [], Empty)), Empty =:= 1.

test(the_hunt_goes_to_a_building_then_an_unseen_start_then_everywhere) :-
    agent(hunter),
    given([enemyStart(120, 20), lastSeen(124, 20, -1), enemy(id: 5, type: pylon, x: 60, y: 60)]),
    cycle, believes(huntTarget(0, 0, 60, 60)),
    given([\+ enemy(id: 5)]), cycle, believes(huntTarget(0, 0, 120, 20)),
    given([gameTime(300), lastSeen(124, 20, 6000), lastSeen(4, 4, 100), lastSeen(52, 52, 900),
           base(x: 50, y: 50)]),
    cycle, \+ believes(huntTarget(0, 0, _, _)), believes(unseenPlaces(2, [50-50, 4-4])).

scout :-
    agent(reaper), given([position(20, 20), enemyStart(120, 20)]), cycle, does([]).

test(a_scout_leaves_on_time_goes_around_danger_and_comes_home_hurt) :-
    scout, wait(2.2), does([planRoute(129, 20), move(129, 20)]),
    given([waypoint(129, 20, 60, 30)]), cycle, does([planRoute(129, 20), move(60, 30)]),
    given([status(health: 10, x: 100, y: 20)]), cycle, does([planRoute(20, 20), _]).

test(only_the_newest_scouts) :-
    scout, given([own(2, reaper, 0, 0)]), wait(3), \+ believes(scouting).

test(danger_is_known_for_any_cell_and_a_unit_can_flee) :-
    agent(hellion), given([danger(10, 12, 30, 5), safePlace(4, 4)]), cycle,
    believes(dangerAt(11, 13, ground, 30)), believes(dangerAt(10, 12, air, 5)),
    believes(dangerAt(12, 12, ground, 0)), believes(flee(move(4, 4))).
