"""Checks of what the connector takes from reports about the game, and no recorded frame shows."""

from s2clientprotocol import common_pb2, error_pb2, query_pb2

from ...connector.game.queries import ask_for_percepts
from ...ontology.model import LOOPS_PER_NORMAL_SECOND, LOOPS_PER_SECOND
from ...proto import actions_pb2 as act
from ...world import census
from ...world.commands import LATENCY
from ...world.unit_roster import GAS_LIMIT
from ...world.units import Point, Presence, Unit
from .scripted_game import Trial, cell, check, expect


@check(f"a command shows within {LATENCY} loops")
async def latency(trial: Trial) -> None:
    marine = await trial.create("Marine")
    sent = trial.world.loop
    trial.act(marine, act.Patrol(**cell(trial.worker.point)))
    await trial.shows(marine, "patrol")
    expect(trial.world.loop - sent <= LATENCY, f"it took {trial.world.loop - sent}")


@check("a building is paid for when it is ordered")
async def payment(trial: Trial) -> None:
    worker, world = await trial.create("SCV"), trial.world
    before = world.funds.minerals
    trial.act(worker, act.Build(type="commandCenter"))
    await trial.shows(worker, "build")
    expect(world.funds.minerals < before - 300, "the money was still there")


@check("each base is a legal site, and the game refuses a site that is taken")
async def bases(trial: Trial) -> None:
    world = trial.world
    obstacles = [*(u for u in world.buildings() if u.type.footprint == 5), *world.rocks()]
    free = [
        base.centre
        for base in world.terrain.bases
        if base.centre not in world.terrain.enemy_starts
        and all(unit.distance_to(base.centre) > 8 for unit in obstacles)
        and all(unit.distance_to(base.centre) > 5 for unit in world.resources())
    ]
    taken, *allowed = await _may_build(trial, [trial.hall.point, *free])
    expect(not taken, "it allowed a town hall on the own one")
    refused = [site for site, is_allowed in zip(free, allowed, strict=True) if not is_allowed]
    expect(not refused, f"it refused {refused}")


async def _may_build(trial: Trial, sites: list[Point]) -> list[bool]:
    option = trial.dispatcher.commander.capabilities.find(
        trial.worker.type, "build", "commandCenter"
    )
    request = query_pb2.RequestQuery(ignore_resource_requirements=True)
    for x, y in sites:
        request.placements.add(
            ability_id=option.ability_id, target_pos=common_pb2.Point2D(x=x, y=y)
        )
    answers = (await trial.game.query(request)).placements
    return [answer.result == error_pb2.Success for answer in answers]


@check("a path can be measured to the enemy's start")
async def path_to_enemy(trial: Trial) -> None:
    marine = await trial.create("Marine")
    trial.act(marine, act.MeasurePath(**cell(trial.world.terrain.enemy_starts[0])))
    *_, walk = await trial.until("an answer came", lambda: marine.path)
    expect(walk > 0, "the game found none")


@check(f"a worker in a gas building is left out for under {GAS_LIMIT} loops, and keeps its tag")
async def gas(trial: Trial) -> None:
    geyser, worker = trial.planner.free_geysers(trial.worker, None)[0], await trial.create("SCV")
    trial.act(worker, act.Build(type="refinery"))
    await trial.until(
        "a refinery was finished", lambda: any(u.finished for u in trial.own("refinery")), 45
    )
    if worker.visible:  # it may have gone in by itself
        trial.act(worker, act.Gather(id=geyser.id))
    await trial.until("it was inside", lambda: worker.presence is Presence.IN_GAS, 10)
    await trial.until("it was back", lambda: worker.visible, GAS_LIMIT / LOOPS_PER_SECOND)


@check("a death is reported")
async def death(trial: Trial) -> None:
    marine = await trial.create("Marine")
    await trial.debug(kill_unit={"tag": [marine.tag]})
    await trial.until("the marine was known to be dead", lambda: marine.reported_dead, 1)


@check("what is remembered in fog stands where it was seen")
async def snapshot(trial: Trial) -> None:
    site = trial.site("CommandCenter")
    scout = await trial.create("Medivac", site)
    depot = await trial.create("SupplyDepot", (site[0] - 0.5, site[1] - 0.5), hostile=True)
    await trial.debug(kill_unit={"tag": [scout.tag]})
    await trial.until("the depot was a snapshot under its id", lambda: depot.snapshot, 10)
    await trial.create("Medivac", site)
    await trial.until("the depot was in sight under its id", lambda: depot.visible)
    await trial.debug(kill_unit={"tag": [depot.tag]})


@check("range runs from edge to edge, and a weapon's cooldown is in loops")
async def weapon(trial: Trial) -> None:
    marine = await trial.create("Marine")
    trial.act(marine, act.Hold())
    (gun,) = marine.type.weapons
    await trial.create("Overlord", (marine.x + gun.range + 0.8, marine.y), hostile=True)
    cooldown = await trial.until("the marine fired", lambda: marine.raw.weapon_cooldown, 2)
    period = gun.cooldown * LOOPS_PER_NORMAL_SECOND
    expect(period / 3 < cooldown < 1.5 * period, f"it showed {cooldown:g} of {period:g}")


@check("an odd zergling's half of a supply is left out of the count")
async def half_supply(trial: Trial) -> None:
    before = trial.world.supply_used
    for _ in range(2):
        await trial.create("Zergling")
        await trial.step()
        used = trial.world.supply_used - before
        expect(used == 1, f"{len(trial.own('zergling'))} of them came to {used}")


@check("an egg keeps its larva's tag, can be cancelled, and hatches under a new one")
async def egg(trial: Trial) -> None:
    hatchery = await trial.create("Hatchery")
    for is_cancelled in (True, False):
        await trial.until("the hatchery had a larva", hatchery.free_larvae, 15)
        larva = hatchery.free_larvae()[0]
        trial.act(hatchery, act.Train(type="drone"))
        await trial.until("the larva was an egg", lambda larva=larva: larva.shell)
        if is_cancelled:
            trial.act(hatchery, act.CancelUnit(id=larva.id))
            await trial.until(
                "the egg was gone", lambda larva=larva: not (larva.visible and larva.shell)
            )
        else:
            (drone,) = await trial.until("a drone hatched", lambda: trial.own("drone"), 15)
            expect(drone is not larva, "the drone has the egg's tag")
            expect(larva not in trial.world.roster.lost, "the egg was taken for killed")


@check("a drone is left out while it is a building, and comes back on a cancel")
async def drone(trial: Trial) -> None:
    drone = await trial.create("Drone")
    trial.act(drone, act.Build(type="extractor"))
    await trial.until("it was absorbed", lambda: drone.presence is Presence.ABSORBED, 15)
    trial.act(trial.hall, act.CancelUnit(id=trial.own("extractor")[0].id))
    await trial.until("it was back", lambda: drone.presence is Presence.PRESENT)


@check("a zergling keeps its tag in a cocoon, which can be cancelled")
async def cocoon(trial: Trial) -> None:
    await trial.create("BanelingNest")
    zergling = await trial.create("Zergling")
    trial.act(zergling, act.Morph(type="baneling"))
    await trial.until("it was a cocoon", lambda: zergling.shell)
    trial.act(trial.hall, act.CancelUnit(id=zergling.id))
    await trial.until("it was a zergling again", lambda: zergling.visible and not zergling.shell)


@check("two templar merge under one command, and count as one archon")
async def archon(trial: Trial) -> None:
    templar = [await trial.create("HighTemplar"), await trial.create("HighTemplar")]
    trial.act(templar[0], act.Morph(type="archon"))

    def has_merged() -> bool:
        archons = census.counts(trial.world)["archon"]
        expect(archons == 1, f"{archons} archons were counted")
        return all(unit.presence is Presence.ABSORBED for unit in templar)

    await trial.until("both were absorbed", has_merged)


@check("an own hallucination is marked")
async def hallucination(trial: Trial) -> None:
    sentry = await trial.create("Sentry")
    await trial.set(sentry, "Energy", 200)
    trial.act(sentry, act.Ability(name="hallucinateArchon"))
    (image,) = await trial.until("an archon appeared", lambda: trial.own("archon"))
    expect(image.hallucination, "it looks real")


@check("the abilities query goes by energy")
async def energy(trial: Trial) -> None:
    ghost = await trial.create("Ghost")
    for level, is_offered in ((200, True), (1, False)):
        await trial.set(ghost, "Energy", level)
        offered = "emp" in await _usable(trial, ghost)
        expect(offered == is_offered, f"EMP was {'offered' if offered else 'withheld'} at {level}")


@check("warp in, and a gate's cooldown shows in the abilities query")
async def warp_in(trial: Trial) -> None:
    pylon = await trial.create("Pylon")
    await trial.until(
        "it gave power", lambda: len(trial.world.observation.raw_data.player.power_sources)
    )
    gate = await trial.create("WarpGate")
    await trial.until(
        "the gate was ready", lambda: any(each.atom == "warpIn" for each in gate.usable or ()), 30
    )
    trial.act(gate, act.WarpIn(type="zealot", **cell(pylon.point)))
    (zealot,) = await trial.until("a zealot appeared", lambda: trial.own("zealot"))
    expect(not zealot.finished, "it was finished at once")
    expect("warpIn" not in await _usable(trial, gate), "the gate was offered another at once")


async def _usable(trial: Trial, unit: Unit) -> list[str]:
    await ask_for_percepts(trial.game, trial.world, [unit], {})
    return [ability.atom for ability in unit.usable or ()]
