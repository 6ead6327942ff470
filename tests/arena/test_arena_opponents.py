"""The computer players."""

import copy
import pickle

import numpy as np
import pytest
from arena_support import HALLS, MINUTE, Arena, at

from sc2eis.arena.data.rulebook import TREE
from sc2eis.arena.opponents.controls import Controls
from sc2eis.arena.opponents.plans import BUILDS, plan_for
from sc2eis.arena.opponents.scene import Scene, towards, within


def theirs(arena):
    """What the computer sees."""
    return Scene(Controls(arena.match.game, 2))


def has(arena, *names):
    own = theirs(arena).own
    return all(own[name] for name in names)


def fighting_workers(arena):
    return [worker for worker in theirs(arena).workers if worker.ability.atom == "attack"]


def in_their_main(arena, distance):
    return towards(arena.enemy_home, arena.home, distance)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("race", HALLS)
def test_each_build_is_another_plan_of_things_that_the_race_has(level, race):
    plans = [plan_for(level, build, race, np.random.default_rng(0)) for build in BUILDS]
    assert len({repr(plan.steps) for plan in plans}) == len({repr(p.army) for p in plans}) == 5
    for plan in plans:
        names = [*plan.army, *(name for _, name, _ in plan.steps)]
        for answer in plan.answers.values():
            names += [*answer.army, *dict(answer.first), *dict(answer.then)]
            names += filter(None, [answer.each_base])
        assert {TREE.named(name).race for name in names} == {race.lower()}


def test_the_seed_chooses_the_build_unless_one_is_named():
    def build(level, seed, **named):
        return Arena(level, seed, **named).match.computers[2].plan.build

    drawn = [build("medium", seed) for seed in (*range(16), 0)]
    assert (set(drawn), drawn[0]) == (set(BUILDS), drawn[-1])
    assert [build("hard", 1, build=name) for name in BUILDS] == list(BUILDS)
    assert (build("easy", 1), build("easy", 1, build="air")) == ("basic", "air")


@pytest.mark.parametrize("race", HALLS)
def test_a_rush_comes_early_and_the_air_build_flies(race):
    rush = Arena("hard", enemy=race, build="rush")
    rush.until(lambda: rush.result, 6 * MINUTE, step=200)
    air = Arena("hard", enemy=race, build="air")

    def flyers():
        return [unit for unit in theirs(air).troops if unit.kind.flies and unit.strength]

    air.until(lambda: len(flyers()) > 1, 7 * MINUTE, step=200)
    assert (rush.result, air.result) == ("Defeat", None)


@pytest.mark.parametrize("race", HALLS)
def test_hard_expands_upgrades_and_wins(race):
    arena = Arena("hard", enemy=race, build="macro")
    arena.step(9 * MINUTE)
    scene = theirs(arena)
    assert len(scene.halls) >= 3
    assert len(scene.view.upgrades) >= 2
    arena.until(lambda: arena.result, 3 * MINUTE, step=400)
    assert arena.result == "Defeat"


@pytest.mark.parametrize("build", [None, "rush", "air"])
def test_easy_stays_at_home_for_five_minutes(build):
    arena = Arena("easy", enemy="Zerg", build=build)
    while arena.match.loop < 5 * MINUTE:
        scene = theirs(arena)
        units = scene.troops + scene.workers
        assert within(units, arena.enemy_home, 35) == units
        arena.step(200)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_scout_comes_and_goes_back_to_work(level):
    arena = Arena(level, build="macro")
    arena.until(lambda: arena.all("SCV", 2), 2 * MINUTE, step=50)
    [scout] = within(theirs(arena).workers, arena.home, 30)

    def is_working():
        return any(
            w.slot == scout.slot and w.ability.atom in ("gather", "build")
            for w in theirs(arena).workers
        )

    arena.until(is_working, 2 * MINUTE, step=20)


def test_a_main_without_production_warns_of_a_proxy():
    def has_a_bunker(barracks):
        arena = Arena("hard", build="macro")
        arena.create("BARRACKS", arena.in_main(7, 7) if barracks == "at home" else arena.middle)
        arena.step(round(2.5 * MINUTE))
        return has(arena, "Bunker")

    assert (has_a_bunker("at home"), has_a_bunker("elsewhere")) == (False, True)


@pytest.mark.parametrize("race", HALLS)
def test_workers_beat_off_a_worker_rush_and_go_back_to_work(race):
    arena = Arena("medium", enemy=race)
    arena.order("ATTACK", arena.all("SCV"), arena.enemy_home)
    arena.until(lambda: len(fighting_workers(arena)) > 8, 2 * MINUTE, step=20)
    arena.until(lambda: not arena.all("SCV"), step=20)
    arena.step(100)
    assert len(theirs(arena).workers) > 4
    assert not fighting_workers(arena)


@pytest.mark.parametrize("race", HALLS)
def test_workers_destroy_a_cannon_before_it_is_finished(race):
    arena = Arena("hard", race="Protoss", enemy=race)
    arena.debug(game_state="all_resources")
    arena.create("FORGE", arena.in_main(7, 7))
    arena.step(MINUTE // 2)
    [pylon] = arena.create("PYLON", in_their_main(arena, 17))
    spots = (at(pylon) + 3 * np.exp(1j * np.arange(8))).round()
    spot = min(spots, key=lambda spot: abs(spot - arena.enemy_home))
    arena.order("PROTOSSBUILD_PHOTONCANNON", arena.create("PROBE", spot), spot)
    arena.until(lambda: arena.all("PHOTONCANNON"))
    arena.until(lambda: not arena.all("PHOTONCANNON") or arena.finished("PHOTONCANNON"), step=8)
    assert not arena.all("PHOTONCANNON")


def test_troops_shoot_back_at_a_unit_that_kites():
    arena = Arena("medium", build="timing")
    arena.step(4 * MINUTE)
    [stalker] = arena.create("STALKER", in_their_main(arena, 45))
    while (stalker := arena.now(stalker)) and arena.match.loop < 5 * MINUTE:
        near = within(theirs(arena).troops, at(stalker), 6.3)
        if near and stalker.weapon_cooldown:
            arena.order("MOVE", stalker, towards(at(stalker), near[0].position, -1))
        else:
            arena.order("ATTACK", stalker, arena.enemy_home)
        arena.step(4)
    assert not stalker


@pytest.mark.parametrize(
    ("race", "shown", "answer"),
    [
        ("Terran", "MUTALISK", ["MissileTurret", "VikingFighter"]),
        ("Protoss", "MUTALISK", ["PhotonCannon"]),
        ("Zerg", "MUTALISK", ["SporeCrawler", "Hydralisk"]),
        ("Terran", "DARKTEMPLAR", ["MissileTurret", "Raven"]),
        ("Protoss", "DARKTEMPLAR", ["PhotonCannon", "Observer"]),
        ("Zerg", "DARKTEMPLAR", ["SporeCrawler", "Overseer"]),
    ],
)
def test_it_builds_against_what_it_has_seen_and_not_against_what_fog_hides(race, shown, answer):
    arena = Arena("hard", enemy=race, build="macro")
    arena.create("BARRACKS", arena.in_main(7, 7))
    fields = arena.all("MINERALFIELD", 16)
    remote = max(fields, key=lambda f: min(abs(at(f) - arena.home), abs(at(f) - arena.enemy_home)))
    arena.order("HOLDPOSITION", arena.create(shown, at(remote) + 3j))
    arena.step(4 * MINUTE)
    assert not any(has(arena, name) for name in answer)
    seen = arena.create(shown, in_their_main(arena, 6))
    arena.step(50)
    arena.kill(seen)
    arena.until(lambda: has(arena, *answer), 4 * MINUTE, step=200)


def test_a_copy_of_a_computer_plays_on_alike():
    def played(copied):
        arena = Arena("hard", enemy="Zerg", build="rush")
        for _ in range(8):
            arena.step(MINUTE // 2)
            arena.match.computers[2] = copied(arena.match.computers[2])
        return theirs(arena).view.units["position"].tolist()

    assert played(lambda same: same) == played(
        lambda c: pickle.loads(pickle.dumps(copy.deepcopy(c)))
    )


@pytest.mark.parametrize(("seed", "enemy"), list(enumerate(HALLS)))
def test_a_miner_loses_to_easy(seed, enemy):
    arena = Arena("easy", seed, enemy=enemy)
    for x in range(3):
        arena.create("SUPPLYDEPOT", arena.in_main(4 * x, 12))
    while not arena.result and arena.match.loop < 12 * MINUTE:
        arena.order("COMMANDCENTERTRAIN_SCV", arena.all("COMMANDCENTER"))
        arena.step(200)
    assert arena.result == "Defeat"
    assert arena.match.loop > 5 * MINUTE


def test_easy_hunts_down_a_hidden_building():
    arena = Arena("easy")
    fields = arena.all("MINERALFIELD", 16)
    remote = max(fields, key=lambda f: min(abs(at(f) - arena.home), abs(at(f) - arena.enemy_home)))
    arena.create("SUPPLYDEPOT", at(remote) + 3j)
    arena.until(lambda: arena.result, 12 * MINUTE, step=200)
    assert arena.result == "Defeat"


def test_a_computer_with_nothing_left_concedes_after_five_minutes():
    arena = Arena("easy", disable_fog=True)
    while not arena.result:
        arena.kill(arena.all("SCV", 2))
        arena.step(300)
        assert arena.match.loop < 6 * MINUTE
    assert (arena.result, arena.match.loop > 5 * MINUTE) == ("Victory", True)


def test_easy_beats_off_a_small_raid():
    arena = Arena("easy")
    arena.step(4 * MINUTE)
    arena.order("ATTACK", arena.create("MARINE", arena.middle, 3), arena.enemy_home)
    arena.until(lambda: not arena.all("MARINE"), step=50)
    assert not arena.result
