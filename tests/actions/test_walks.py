"""Walks that are checked as arrays come to the same as those that are checked one by one."""

import random

import pytest
from driving import driving
from s2clientprotocol import error_pb2
from scripted import ScriptedGame

from sc2eis.proto import percepts_pb2 as see
from sc2eis.proto.terms import ACTIONS, ActionTerm

FRAMES = 60
PERCEPTS = (see.Status, see.Order, see.QueuedOrder, see.ActionFailed)


def some_action(draw, field):
    cell = draw.choice([(40, 100), (41, 100), (60, 90), (60, 90), (-1, 5), (9000, 5)])
    kind = draw.choice(["move"] * 4 + ["attack_move"] * 3 + ["patrol", "stop", "gather"])
    arguments = {"stop": (), "gather": (field,)}.get(kind, cell)
    return ActionTerm(ACTIONS[kind], arguments, queued=draw.random() < 0.05)


def misbehave(game, draw, away):
    """The game obeys or not, reports errors late, and loses sight of units."""
    if draw.random() < 0.4:
        game.obey()
    unit = draw.choice([*game.units("Marine"), *game.units("SCV")])
    if draw.random() < 0.3:
        ability = game.ability_id(draw.choice(["move/0", "attack/0"]))
        game.response.action_errors.add(
            unit_tag=unit.tag, ability_id=ability, result=error_pb2.CouldntReachTarget
        )
    elif draw.random() < 0.2:
        away.append(game.remove(unit))
    elif away and draw.random() < 0.4:
        game.restore(away.pop())


def history(seed, packs):
    game, draw, away, seen = ScriptedGame(), random.Random(seed), [], []
    for name in ["Marine"] * 6 + ["SiegeTankSieged", "Medivac", "Battlecruiser"]:
        game.add(name)
    game.on_step = lambda: misbehave(game, draw, away)
    game.result_of = lambda command: error_pb2.Error if draw.random() < 0.05 else error_pb2.Success
    with driving(game, "mineralField", "harvesters") as driver:
        field, team = driver.rows(see.MineralField)[0][0], driver.team
        for frame in range(FRAMES):
            ids = [*team.entities, 9999]
            numbers = []
            # Quiet spells let a walk that never shows run out of time.
            for id_ in draw.choices(ids, k=12 if frame % 20 < 9 else 0):
                action = some_action(draw, field)
                if packs and not action.queued:
                    numbers += [id_, action.declaration.number, *action.arguments]
                else:
                    team.reply.acts.add(packed=numbers)
                    team.reply.acts.add(entity=id_, actions=[action.message()])
                    numbers = []
            team.reply.acts.add(packed=numbers)
            refusals = sorted(map(str, driver.step().refusals))
            entities = team.entities.values()
            local = [sorted(map(str, driver.rows(p, e))) for e in entities for p in PERCEPTS]
            readiness = sorted(map(str, driver.frame.readiness))
            seen.append((refusals, local, sorted(driver.rows(see.Harvesters)), readiness))
        return seen, game.sent("action"), {each.reason for each in driver.refusals}


@pytest.mark.parametrize("seed", range(4))
def test_packed_actions_do_what_single_ones_do(seed):
    (packed, packed_requests, reasons), (single, requests, _) = (
        history(seed, packs) for packs in (True, False)
    )
    assert packed_requests == requests
    assert packed == single
    assert len(reasons) >= 5
