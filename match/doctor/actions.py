"""Checks that each action does in the game what the reference says."""

from s2clientprotocol import debug_pb2

from ...connector.game.drawing import drawing
from ...proto import actions_pb2 as act
from ...proto.environment_pb2 import Settings
from ...world import census
from ...world.units import Presence
from .scripted_game import Trial, cell, check, expect


@check("move, and a queued move")
async def move(trial: Trial) -> None:
    marine = await trial.create("Marine")
    start, away = marine.point, trial.site("SupplyDepot")
    trial.act(marine, act.Move(**cell(trial.worker.point)))
    trial.act(marine, act.Move(**cell(away)), queued=True)
    await trial.until("it showed two orders", lambda: len(marine.shown_orders) == 2)
    await trial.until("it had left", lambda: marine.distance_to(start) > 2)
    await trial.until("it had arrived", lambda: not marine.orders, 20)
    expect(marine.distance_to(away) < 2, "it stopped elsewhere")


@check("patrol, hold and stop")
async def patrol(trial: Trial) -> None:
    marine = await trial.create("Marine")
    trial.act(marine, act.Patrol(**cell(trial.worker.point)))
    await trial.shows(marine, "patrol")
    trial.act(marine, act.Hold())
    await trial.shows(marine, "hold")
    trial.act(marine, act.Stop())
    await trial.until("it had no orders", lambda: not marine.shown_orders)


@check("follow")
async def follow(trial: Trial) -> None:
    marine = await trial.create("Marine")
    trial.act(marine, act.Follow(id=trial.worker.id))
    await trial.shows(marine, "move")
    expect(marine.shown_orders[0].target == trial.worker.id, "its order has another target")


@check("attack a cell, and attack a unit")
async def attack(trial: Trial) -> None:
    marine = await trial.create("Marine")
    trial.act(marine, act.AttackMove(**cell(trial.worker.point)))
    await trial.shows(marine, "attack")
    depot = await trial.create("SupplyDepot", hostile=True)
    trial.act(marine, act.Attack(id=depot.id))
    await trial.until("the depot was hurt", lambda: depot.raw.health < depot.raw.health_max, 10)


@check("gather")
async def gather(trial: Trial) -> None:
    worker = await trial.create("SCV")
    trial.act(worker, act.Gather(id=next(iter(census.served_fields(trial.world)))))
    await trial.until("it carried minerals", lambda: len(worker.raw.buff_ids), 30)


@check("repair")
async def repair(trial: Trial) -> None:
    tank, worker = await trial.create("SiegeTank"), await trial.create("SCV")
    await trial.set(tank, "Life", 50)
    trial.act(worker, act.Repair(id=tank.id))
    await trial.until("the tank had gained health", lambda: 55 < tank.raw.health < 100, 10)


@check("build anywhere, near a cell and on a cell, and cancel a building")
async def build(trial: Trial) -> None:
    worker, place = await trial.create("SCV"), cell(trial.site("SupplyDepot"))
    for action in (
        act.Build(type="supplyDepot"),
        act.BuildNear(type="supplyDepot", near=place),
        act.BuildAt(type="supplyDepot", **place),
    ):
        trial.act(worker, action)
        (depot,) = await trial.until("a depot was begun", lambda: trial.own("supplyDepot"), 15)
        trial.act(worker, act.CancelUnit(id=depot.id))
        await trial.until("it was gone", lambda: not (trial.own("supplyDepot") or worker.orders))
    expect(cell(depot.point) == place, "the last depot stood on another cell")


@check("repair resumes an unfinished building")
async def resume(trial: Trial) -> None:
    first, second = await trial.create("SCV"), await trial.create("SCV")
    trial.act(first, act.Build(type="supplyDepot"))
    (depot,) = await trial.until("a depot was begun", lambda: trial.own("supplyDepot"), 15)
    await trial.debug(kill_unit={"tag": [first.tag]})
    await trial.until("its builder was gone", lambda: first.id not in trial.world.own)
    progress = depot.raw.build_progress
    trial.act(second, act.Repair(id=depot.id))
    await trial.until("the depot grew", lambda: depot.raw.build_progress > progress, 10)


@check("train, and cancel it")
async def train(trial: Trial) -> None:
    trial.act(trial.hall, act.Train(type="scv"))
    await trial.shows(trial.hall, "train")
    trial.act(trial.hall, act.Cancel())
    await trial.until("the queue was empty", lambda: not trial.hall.shown_orders)


@check("research, and cancel it")
async def research(trial: Trial) -> None:
    bay = await trial.create("EngineeringBay")
    trial.act(bay, act.Research(upgrade="infantryWeapons1"))
    await trial.shows(bay, "research")
    trial.act(bay, act.Cancel())
    await trial.until("the queue was empty", lambda: not bay.shown_orders)


@check("build an add-on, which counts once, and cancel it")
async def build_addon(trial: Trial) -> None:
    barracks = await trial.create("Barracks")
    trial.act(barracks, act.BuildAddon(type="techLab"))
    await trial.until("a lab was begun", lambda: trial.own("barracksTechLab"))
    labs = census.counts(trial.world)["techLab"]
    expect(labs == 1, f"{labs} labs were counted")
    trial.act(barracks, act.Cancel())
    await trial.until("the lab was gone", lambda: not trial.own("barracksTechLab"))


@check("morph a building, and cancel it")
async def morph(trial: Trial) -> None:
    await trial.create("Barracks")
    trial.act(trial.hall, act.Morph(type="orbitalCommand"))
    await trial.shows(trial.hall, "morph")
    trial.act(trial.hall, act.Cancel())
    await trial.until("it had no orders", lambda: not trial.hall.shown_orders)


@check("rally to a cell, and to a unit")
async def rally(trial: Trial) -> None:
    barracks, place = await trial.create("Barracks"), cell(trial.site())
    trial.act(barracks, act.Rally(**place))
    await trial.until(
        "it showed the cell",
        lambda: [cell((r.point.x, r.point.y)) for r in barracks.raw.rally_targets] == [place],
    )
    trial.act(barracks, act.RallyToUnit(id=trial.hall.id))
    await trial.until(
        "it showed the unit",
        lambda: [r.tag for r in barracks.raw.rally_targets] == [trial.hall.tag],
    )


@check("lift and land, under one tag")
async def lift(trial: Trial) -> None:
    barracks = await trial.create("Barracks")
    site = trial.site("Barracks")
    trial.act(barracks, act.Lift())
    await trial.until("it flew", lambda: barracks.type.mode == "lifted" and not barracks.orders)
    trial.act(barracks, act.Land(**cell(site)))
    await trial.until("it had landed", lambda: barracks.type.footprint, 30)
    expect(barracks.point == site, "it landed elsewhere")


@check("load and unload, and a passenger keeps its tag")
async def load(trial: Trial) -> None:
    medivac, marine = await trial.create("Medivac"), await trial.create("Marine")
    trial.act(medivac, act.Load(id=marine.id))
    await trial.until("the marine was aboard", lambda: marine.presence is Presence.CARRIED)
    trial.act(medivac, act.UnloadAll())
    await trial.until("the marine was back", lambda: marine.presence is Presence.PRESENT)


@check("an ability without a target, on a unit and on a cell")
async def ability(trial: Trial) -> None:
    tank, orbital = await trial.create("SiegeTank"), await trial.create("OrbitalCommand")
    trial.act(tank, act.Ability(name="siege"))
    await trial.until("the tank was sieged", lambda: tank.type.mode == "sieged")
    await trial.set(orbital, "Energy", 200)
    field = next(iter(census.served_fields(trial.world).values()))
    trial.act(orbital, act.AbilityOnUnit(name="calldownMule", id=field.id))
    await trial.until("a MULE had come", lambda: trial.own("mule"), 10)
    far = trial.world.terrain.enemy_starts[0]
    trial.act(orbital, act.AbilityAt(name="scan", **cell(far)))
    await trial.until(
        "the scanned place was in sight", lambda: trial.world.sight[int(far[1]), int(far[0])]
    )


@check("measure a path")
async def measure_path(trial: Trial) -> None:
    marine, world = await trial.create("Marine"), trial.world
    x, y = trial.site("CommandCenter")
    trial.act(marine, act.MeasurePath(**cell((x, y))))
    *_, walk = await trial.until("an answer came", lambda: marine.path)
    ours = world.paths.distances(marine.point)[int(y), int(x)]
    expect(0.7 * ours < walk < 1.3 * ours, f"the game says {walk} cells, and its grids {ours:.0f}")


@check("chat")
async def chat(trial: Trial) -> None:
    trial.act(trial.hall, act.Chat(text="gl hf ☺"))
    await trial.until(
        "the line came back", lambda: "gl hf ☺" in [c.message for c in trial.world.chat]
    )


@check("the game takes drawings")
async def draw(trial: Trial) -> None:
    trial.act(trial.hall, act.Debugdraw(text="a label"))
    trial.act(trial.hall, act.DebugdrawOnUnit(id=trial.worker.id, text="a worker"))
    trial.act(trial.hall, act.DebugdrawAt(text="a cell", **cell(trial.site())))
    labels, overlays = trial.dispatcher.labels, Settings(draw_mapinfo=True, draw_unitinfo=True)
    await trial.debug(draw=drawing(trial.world, overlays, labels))
    await trial.step()
    await trial.debug(draw=debug_pb2.DebugDraw())
