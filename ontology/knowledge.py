"""The tech tree as the facts that agents know, each a predicate's name and its arguments."""

import math
from collections.abc import Iterator
from typing import Any

from .model import LOOPS_PER_NORMAL_SECOND, LOOPS_PER_SECOND, Ability, UnitType, Upgrade
from .techtree import PURCHASES, TechTree

Fact = tuple[str, tuple[Any, ...]]

_TRAIT_OF_VERB = {"burrow": "canBurrow", "lift": "canLift", "move": "canMove", "train": "canTrain"}


def traits(tree: TechTree, unit: UnitType) -> tuple[str, ...]:
    verbs = {tree.abilities[link].atom for link in unit.abilities}
    derived = {trait for verb, trait in _TRAIT_OF_VERB.items() if verb in verbs}
    derived |= {"canDetect"} if unit.detection else set()
    derived |= {"organic"} if "biological" in unit.traits else set()  # Brood War's word for it
    return tuple(sorted(unit.traits | derived))


def knowledge(tree: TechTree) -> Iterator[Fact]:
    for unit in tree.types():
        yield from _unit_facts(tree, unit)
    offers = [
        (tree.abilities[link], unit) for unit in tree.units.values() for link in unit.abilities
    ]
    energy = {
        ability.atom: ability.energy for ability, _ in offers if ability.atom not in PURCHASES
    }
    priced: set[str] = set()
    for ability, maker in sorted(offers, key=lambda offer: _unusualness(*offer)):
        product = tree.named(ability.makes) if ability.atom in PURCHASES else None
        name = product.atom if product else ability.atom
        if name in priced or not (product or ability.energy):
            continue
        priced.add(name)
        price = tree.price(ability, maker)
        if isinstance(product, UnitType):
            provided = product.provides - maker.provides * ability.consumes
            extra = math.ceil(price.supply - provided)
        else:
            extra = energy.get(name, 0)
            yield "upgrade", (name, maker.race)
        loops = round(product.loops) if product else 0
        yield (
            "costs",
            (name, price.minerals, price.gas, extra, loops, _required(tree, ability, maker)),
        )


def _unusualness(ability: Ability, maker: UnitType) -> tuple[int, ...]:
    """A hellbat's price is the factory's, and a spire is the maker, not a greater spire."""
    return (ability.atom not in PURCHASES, ability.consumes, bool(maker.form_of), bool(maker.base))


def _required(tree: TechTree, ability: Ability, maker: UnitType) -> tuple[str, ...]:
    names = [ability.addon, *ability.needs] if ability.addon else ability.needs
    needs: list[UnitType | Upgrade] = [tree.named(name) for name in names]
    return (maker.atom, *(need.atom for need in needs))


def _unit_facts(tree: TechTree, unit: UnitType) -> Iterator[Fact]:
    name = unit.atom
    yield "unit", (name, unit.race)
    for kind in tree.kinds(unit):
        yield "is_a", (name, kind)
    speed = round(unit.speed * LOOPS_PER_SECOND / LOOPS_PER_NORMAL_SECOND, 2)
    yield (
        "stats",
        (name, int(unit.health), int(unit.shields), int(unit.energy), speed, traits(tree, unit)),
    )
    side = unit.footprint or math.ceil(2 * unit.radius)
    yield "metrics", (name, side, side, int(unit.sight), unit.cargo_size or -unit.capacity)
    # A lurker is armed only when burrowed.
    forms = [unit, *(form for form in tree.units.values() if form.form_of == unit.name)]
    if weapons := next((form.weapons for form in forms if form.weapons), None):
        ground, air = (
            max(
                (round(w.damage * w.attacks) for w in weapons if w.targets in (layer, "any")),
                default=0,
            )
            for layer in ("ground", "air")
        )
        main = min(weapons, key=lambda weapon: weapon.targets == "air")
        cooldown = round(main.cooldown * LOOPS_PER_NORMAL_SECOND, 2)
        yield "combat", (name, ground, air, cooldown, round(main.range, 2), main.splash)
