"""Fights and build times beside what the unit data predicts."""

import pytest
from arena_support import sandbox
from sc2.ids.ability_id import AbilityId

from sc2eis.arena.data.arrays import ability_id
from sc2eis.ontology.techtree import shipped_tech_tree

TREE = shipped_tech_tree()
ZERG_REGENERATION = 0.0171  # a loop
BARRIER = 100
DUELS = """
    Marine SCV, Marine Drone, Marine Overlord, Marauder Stalker, Marauder Marine, Reaper Probe,
    Ghost Zealot, Hellion Zergling, SiegeTank Roach, SiegeTankSieged Stalker, Thor Mutalisk,
    Thor Immortal, VikingFighter Colossus, Banshee Marauder, Battlecruiser Hydralisk,
    MissileTurret Phoenix, Zealot Zergling, Zealot Marine, Stalker Marine, Stalker Medivac,
    Adept Drone, Immortal Roach, Immortal SiegeTank, DarkTemplar Marauder, Archon Hydralisk,
    Colossus Zealot, VoidRay Corruptor, Phoenix Mutalisk, Tempest Thor, Zergling SCV, Roach Marine,
    Roach Adept, Hydralisk Oracle, Queen Reaper, Ravager Sentry, Mutalisk Probe, Corruptor Medivac,
    Ultralisk Marauder, LurkerMPBurrowed Zealot, SpineCrawler Hellion
"""


def predicted(attacker, victim, loops):
    """The volleys that kill in so many loops, and the weapon's period."""
    layers = {"any", *(["air"] if victim.traits & {"flies", "tall"} else [])}
    layers |= set() if "flies" in victim.traits else {"ground"}
    [weapon] = [weapon for weapon in attacker.weapons if weapon.targets in layers]
    damage = weapon.damage + sum(b for trait, b in weapon.bonus.items() if trait in victim.traits)
    regeneration = {"Mutalisk": 0.0625}.get(
        victim.name, ZERG_REGENERATION * (victim.race == "zerg")
    )
    health, shields, volleys = victim.health + regeneration * loops, victim.shields, 0
    shields += BARRIER * (victim.name == "Immortal")
    while health > 0:
        volleys += 1
        for _ in range(weapon.attacks):
            absorbed = min(shields, damage)
            shields -= absorbed
            health -= max(0, damage - absorbed - victim.armor)
    return volleys, weapon.cooldown * 16


@pytest.fixture(scope="module")
def arena():
    return sandbox("Terran")


@pytest.mark.parametrize("duel", [" ".join(duel.split()) for duel in DUELS.split(",")])
def test_a_duel_takes_the_predicted_volleys_and_time(arena, duel):
    names = duel.split()
    if "SpineCrawler" in names:
        arena.create("HATCHERY", arena.middle - 6)
        arena.step(500)
    arena.pin(names[1].upper(), arena.middle + 4.5)
    [attacker] = arena.create(names[0].upper(), arena.middle)
    [victim] = [u for u in arena.all(names[1].upper(), 2) if abs(u.pos.x - arena.middle.real) < 9]
    arena.order("ATTACK", attacker, victim)
    life, volleys, hits = victim.health_max + victim.shield_max, [], []
    ready_at = 0
    for _ in range(1000):
        if ready_at < (ready_at := arena.inner(attacker).ready_at):
            volleys.append(arena.match.loop)
        arena.set(attacker, "Life", 10_000)  # so that every attacker lasts; this steps a loop
        now = arena.now(victim)
        hits += [arena.match.loop] * (not now or now.health + now.shield < life)
        if not now:
            break
        life = now.health + now.shield
    volleys += [arena.match.loop] * bool(arena.inner(attacker).ready_at > ready_at)
    arena.kill([attacker])
    count, period = predicted(*map(TREE.units.get, names), hits[-1] - hits[0])
    in_flight = names[0] == "Battlecruiser"  # it fires again before its last shot lands
    assert count <= len(volleys) <= count + 2 * in_flight
    # Each cooldown has a random delay of -1 to 2 loops, and both ends are whole loops.
    assert -count < volleys[count - 1] - volleys[0] - (count - 1) * period < 2 * count


def purchases(*verbs):
    found = {
        ability.makes: (unit.name, ability)
        for unit in reversed(TREE.types())
        for ability in map(TREE.abilities.get, unit.abilities)
        if ability.atom in verbs and not (ability.atom == "morph" and unit.atom != "larva")
    }
    return [pytest.param(maker, ability, id=name) for name, (maker, ability) in found.items()]


@pytest.mark.parametrize(("maker", "ability"), purchases("train", "morph"))
def test_every_unit_takes_its_time_and_its_price(maker, ability):
    arena, unit = sandbox("Terran", "tech_tree", "food"), TREE.units[ability.makes]
    arena.create("PYLON", arena.middle + 4)
    [producer] = arena.create(maker.upper(), arena.middle)
    name, bank = unit.name.upper(), arena.common.minerals
    before = len(arena.all(name))
    arena.do(AbilityId(ability_id(ability.link)).name, producer)
    assert bank - arena.common.minerals == unit.minerals * ability.batch
    arena.step(round(unit.loops) - 1)
    assert len(arena.all(name)) == before
    arena.step()
    assert len(arena.all(name)) == before + ability.batch


@pytest.mark.parametrize(("maker", "ability"), purchases("build"))
def test_every_building_takes_its_time(maker, ability):
    arena, unit = sandbox("Zerg", "tech_tree"), TREE.units[ability.makes]
    site = arena.in_main(6, 6) if "requiresCreep" in unit.traits else arena.middle
    arena.create("PYLON", site + 4j)
    [builder] = arena.create(maker.upper(), site + 4)
    if "requiresGeyser" in unit.traits:
        [site] = arena.create("VESPENEGEYSER", site, owner=16)
    arena.do(AbilityId(ability_id(ability.link)).name, builder, site)

    def rising():
        return [u for u in arena.all(unit.name.upper()) if u.build_progress < 1]

    arena.until(rising, 100)
    arena.step(round(unit.loops) - 1)
    [building] = rising()
    arena.step()
    assert arena.now(building).build_progress == 1
    assert (arena.now(building).health, arena.now(building).shield) == (unit.health, unit.shields)
