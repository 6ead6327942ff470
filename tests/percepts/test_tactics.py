"""Danger, routes, targets and free producers, as a host perceives them."""

import math
from collections import Counter

import pytest
from driving import driving
from s2clientprotocol import raw_pb2
from scripted import ScriptedGame

from sc2eis.proto import actions_pb2 as do
from sc2eis.proto import percepts_pb2 as see


@pytest.fixture
def game():
    game = ScriptedGame()
    game.reveal()
    return game


def enemy(game, name, x, y, **fields):
    return game.add(name, x, y, raw_pb2.Enemy, **fields)


def test_danger_adds_up_by_layer_and_ends_beyond_the_range(game):
    enemy(game, "Marine", 80, 80)
    enemy(game, "Roach", 80, 80)
    enemy(game, "PhotonCannon", 110, 80, build_progress=0.5)
    enemy(game, "Bunker", 80, 110)
    with driving(game, "danger") as driver:
        danger = {(x, y): (ground, air) for x, y, ground, air in driver.rows(see.Danger)}
    assert danger[80, 80] == (21, 10)
    assert danger[88, 80] == (10, 10)
    assert danger[80, 118] == (40, 40)
    assert not danger.keys() & {(90, 80), (110, 80)}


def test_a_unit_in_danger_has_the_nearest_cell_without_any(game):
    enemy(game, "Roach", 80, 80)
    exposed, far = game.add("Marine", 84, 80), game.add("Marine", 100, 80)
    flyer = game.add("Medivac", 84, 80, is_flying=True)
    with driving(game, "safePlace", "danger") as driver:
        places = [driver.rows(see.SafePlace, driver.entity(u)) for u in (exposed, far, flyer)]
    assert places == [[(88, 80)], [], []]


def test_waypoints_lead_around_danger_to_the_goal(game):
    enemy(game, "PhotonCannon", 80, 80)
    marine, way = game.add("Marine", 56, 80), []
    with driving(game, "waypoint") as driver:
        entity = driver.entity(marine)
        assert not driver.rows(see.Waypoint, entity)
        entity.act(do.PlanRoute(x=104, y=80))
        while len(way) < 20 and way[-1:] != [(104, 80)]:
            driver.step()
            ((_, _, marine.pos.x, marine.pos.y),) = driver.rows(see.Waypoint, entity)
            way.append((marine.pos.x, marine.pos.y))
        driver.step(30)
        assert not driver.rows(see.Waypoint, entity)
    assert way[-1] == (104, 80)
    assert min(math.dist(point, (80, 80)) for point in way) > 9
    assert not game.commands()


def test_each_target_gets_only_the_shots_that_kill_it(game):
    enemy(game, "Marine", 84, 80, health=12)
    enemy(game, "Marine", 83, 80, health=45)
    enemy(game, "SupplyDepot", 82, 80, health=1)
    ready = [game.add("Marine", 80, 80) for _ in range(12)]
    reloading = game.add("Marine", 80, 80, weapon_cooldown=9)
    with driving(game, "bestTarget", "enemy") as driver:
        health = {fact.id: fact.health for fact in driver.team.all(see.Enemy)}
        chosen = Counter(
            health[id_]
            for unit in ready
            for (id_,) in driver.rows(see.BestTarget, driver.entity(unit))
        )
        assert not driver.rows(see.BestTarget, driver.entity(reloading))
    assert chosen == {12: 2, 45: 8}


def test_a_producer_is_free_for_the_lines_that_it_does_not_use(game):
    reactor = game.add("BarracksReactor", 62.5, 59.5)
    game.order(game.add("Barracks", 60, 60, add_on_tag=reactor.tag), "BarracksTrain/0")
    game.order(game.add("BarracksTechLab", 70, 60), "BarracksTechLabResearch/0")
    game.add("Factory", 80, 60, build_progress=0.5)
    game.add("Gateway", 90, 60, is_powered=False)
    with driving(game, "freeProducer", "researchUnderway") as driver:
        free = [row[1:] for row in driver.rows(see.FreeProducer)]
        assert driver.rows(see.ResearchUnderway) == [("stimpack",)]
    assert sorted(free) == [("barracks", 1, "reactor"), ("commandCenter", 1, "none")]
