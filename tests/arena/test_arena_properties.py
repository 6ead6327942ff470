"""Seeded random play, and the promise that nothing is accepted and then ignored."""

import random

import numpy as np
import pytest
from arena_support import HALLS, Arena, at, buffs, sandbox, xy
from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.ability_id import AbilityId

from sc2eis.arena.data.arrays import IDS, IS_FIELD, SMART, TYPES, ability_id, generic_id, type_id
from sc2eis.arena.data.rulebook import SPELLS, TREE, spell_name
from sc2eis.arena.data.tables import rules
from sc2eis.arena.observation import queries
from sc2eis.arena.orders import debug
from sc2eis.arena.state.player import Result

TYPE_OF = {type_id(unit.name): unit for unit in TYPES[1:]}
ANY_ABILITY = [999_999, *map(ability_id, IDS["abilities"])]


class Monkey:
    """Plays both sides at random round the first player's base."""

    def __init__(self, seed):
        self.rng, races = random.Random(seed), list(HALLS)
        self.arena = Arena("player", seed, races[seed % 3], enemy=races[seed // 3 % 3])
        self.game = self.arena.match.game
        self.accepted = 0
        for player in 1, 2:
            cheats = ["all_resources", "food", *["upgrade", "tech_tree"][: seed % 3]]
            self.debug(player, *({"game_state": cheat} for cheat in cheats))
        self.arena.step()

    def debug(self, player, *commands):
        try:
            self.game.debug(player, api.RequestDebug(debug=commands).debug)
        except debug.Unsupported:
            return

    def somewhere(self):
        rng = self.rng
        odd = rng.choice([-1 + 5j, 135.9 + 135.9j, 0j, 1e30j, complex("nan")])
        usual = self.arena.in_main(rng.uniform(-16, 26), rng.uniform(-16, 26))
        return odd if rng.random() < 0.05 else usual

    def play(self, player, known):
        rng = self.rng
        near = [unit for unit in known if abs(at(unit) - self.arena.home) < 40] or known
        own = [unit for unit in near if unit.owner == player] or known
        if rng.random() < 0.4:
            kind = type_id(rng.choice(list(TREE.units)))
            wish = {"unit_type": kind, "owner": player, "pos": xy(self.somewhere()), "quantity": 1}
            self.debug(player, {"create_unit": wish})
        if rng.random() < 0.03:
            self.debug(player, {"kill_unit": {"tag": [rng.choice(own).tag]}})
        energy = {"unit_value": "Energy", "value": 200, "unit_tag": rng.choice(own).tag}
        self.debug(player, {"unit_value": energy})
        for unit in rng.choices(own, k=12):
            links = [
                *TYPE_OF.get(unit.unit_type, TYPES[0]).abilities,
                "que5/0",
                "BuildInProgress/0",
            ]
            able = [
                SMART,
                rng.choice(ANY_ABILITY),
                *map(ability_id, links),
                *map(generic_id, links),
            ]
            command = {
                "ability_id": rng.choice(able),
                "unit_tags": [unit.tag, rng.choice(near).tag],
                "queue_command": rng.random() < 0.3,
            } | rng.choice(
                [
                    {},
                    {"target_unit_tag": rng.choice(near).tag},
                    {"target_world_space_pos": xy(self.somewhere())},
                ]
            )
            [result] = self.game.act(player, [api.Action(action_raw={"unit_command": command})])
            self.accepted += result == Result.Success
        question = {
            "abilities": [{"unit_tag": rng.choice(known).tag}],
            "placements": [{"ability_id": rng.choice(able), "target_pos": xy(self.somewhere())}],
            "pathing": [{"unit_tag": rng.choice(known).tag, "end_pos": xy(self.somewhere())}],
        }
        queries.answer(self.game.world, player, api.Request(query=question).query)


def check_fog(raw, world):
    """Whatever shows of an enemy is within the sight of an own unit or of a scan, or has fired."""
    own = [u for u in raw.units if u.alliance == raw_pb2.Self and u.tag]
    eyes = [(at(u), TYPE_OF[u.unit_type].sight) for u in own]
    eyes += [(complex(e.pos[0].x, e.pos[0].y), e.radius) for e in raw.effects if e.effect_id == 6]
    places, sights = np.array(eyes).T
    for unit in raw.units:
        if unit.alliance != raw_pb2.Enemy:
            continue
        assert not any((unit.orders, unit.passengers, unit.rally_targets, unit.weapon_cooldown))
        if unit.display_type != raw_pb2.Visible:
            assert not any((unit.health, unit.shield, unit.energy, unit.buff_ids))
        has_fired = world.units[unit.tag >> 18 & 0x3FFF].exposed_until > world.loop
        is_marked = unit.is_blip or has_fired or "ORACLEREVELATION" in buffs(unit)
        if unit.display_type != raw_pb2.Snapshot and not is_marked:
            # Sight goes by whole cells.
            assert (abs(places - at(unit)) <= sights.real + unit.radius + 1.5).any()


def minerals_in_the_world(world):
    units = world.units[: world.unit_count]
    return units.contents[IS_FIELD[units.kind]].sum() + units.minerals.sum()


@pytest.mark.parametrize("seed", [0, 4, 5])  # each race
def test_random_requests_break_nothing_make_no_money_and_see_no_fog(seed):
    monkey = Monkey(seed)
    arena, world = monkey.arena, monkey.game.world
    stock = minerals_in_the_world(world)
    while arena.match.loop < 1600:
        arena.match.advance_to(4 * (arena.match.loop // 4 + monkey.rng.randint(1, 4)))
        if monkey.game.results:
            break
        collected = 0
        for player in 1, 2:
            seen = arena.observe(player).observation
            common, score = seen.player_common, seen.score.score_details
            collected += score.collected_minerals
            minerals = 5050 + score.collected_minerals - score.spent_minerals
            assert 0 <= common.minerals == pytest.approx(minerals, abs=1.01)
            gas = 5000 + score.collected_vespene - score.spent_vespene
            assert 0 <= common.vespene == pytest.approx(gas, abs=1.01)
            check_fog(seen.raw_data, world)
            monkey.play(player, list(seen.raw_data.units))
        # A worker that takes gas drops its minerals, so some may be lost, but none are made.
        assert stock - 100 <= minerals_in_the_world(world) + collected <= stock
    assert monkey.accepted > 200


def test_every_upgrade_changes_a_figure_or_unlocks_an_ability():
    unlocking = {need for a in TREE.abilities.values() if a.atom != "research" for need in a.needs}
    unlocking.update(*(spell.get("boost", ()) for spell in SPELLS.values()))
    changing = {
        name
        for name, row in zip(TREE.upgrades, rules().upgrades[1:], strict=True)
        if row.units.any()
    }
    assert changing | unlocking >= TREE.upgrades.keys()


# These happen anyway, or need another scene. They have tests of their own.
APART = ("buildInterceptor", "lockOn", "swoop", "nuke", "lunge", "buildingAttackOn")
SPELLCASTERS = {
    ability.link: (unit, ability)
    for unit in TREE.units.values()
    for ability in map(TREE.abilities.get, unit.abilities)
    if spell_name(ability)
    and "ends" not in SPELLS[spell_name(ability)]
    and ability.atom not in APART
}


@pytest.mark.parametrize("link", SPELLCASTERS)
def test_every_spell_can_be_cast_and_changes_more_than_its_price(link):
    unit, ability = SPELLCASTERS[link]

    def scene(casts):
        """What is seen of a crowd over ten seconds, apart from energy and orders."""
        arena = sandbox("Terran", "tech_tree")
        here = arena.middle
        arena.create("PYLON", here - 5)
        [caster] = arena.create(unit.name.upper(), here)
        for owner, side in (1, 1j), (2, -1j):
            for index, name in enumerate(("OVERSEER", "MEDIVAC", "SCV", "SUPPLYDEPOT", "HATCHERY")):
                arena.create(name, here + side * (4 + index // 4 * 3) + 2 * index - 4, owner=owner)
        crowd = [u for u in arena.seen.raw_data.units if abs(at(u) - here) < 12]
        for other in crowd:
            arena.set(other, "Life", 0.8 * other.health_max)
        arena.set(caster, "Energy", ability.energy + 10)
        aims = {"none": [None], "unit": crowd}.get(ability.target, [here - 4j, here + 4j, here + 3])
        name = AbilityId(ability_id(link)).name
        if link in ("BuildAutoTurret/0", "NexusMassRecall/0", "MassRecall/0"):
            aims = [*aims[1:], here - 3]
        assert not casts or any(arena.order(name, caster, aim) == "Success" for aim in aims)
        frames = []
        for _ in range(28):
            arena.step(8)
            raw = arena.seen.raw_data
            looks = [
                (
                    u.unit_type,
                    at(u),
                    u.health + u.shield,
                    u.cloak,
                    list(u.buff_ids),
                    u.tag == caster.tag or u.energy,
                )
                for u in raw.units
            ]
            frames.append((looks, len(raw.effects), bytes(raw.map_state.creep.data)))
        return frames, arena.errors

    (with_it, errors), (without, _) = scene(casts=True), scene(casts=False)
    assert not errors
    assert with_it != without
