"""What each form of unit can do in the running game, and what that takes."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..ontology.model import FREE, Ability, Cost, UnitType
from ..proto.environment_pb2 import Capability
from ..proto.terms import enum_atoms
from ..world.catalog import Catalog
from .refusal import Refused

QUEUE_LIMITS = {"": 5, "techLab": 5, "reactor": 8}  # by add-on
_SLOTS: dict[str, Any] = {atom: n for n, atom in enum_atoms(Capability.Slot.DESCRIPTOR).items()}


class Option(NamedTuple):
    ability: Ability
    ability_id: int
    cost: Cost
    energy: int
    slot: str
    needs: tuple[str, ...]  # atoms
    addon: str
    product: str = ""

    # With these it has the fields of a Capability that the table of obstacles reads.
    verb = property(lambda self: self.ability.atom)
    minerals = property(lambda self: self.cost.minerals)
    gas = property(lambda self: self.cost.gas)
    supply = property(lambda self: math.ceil(self.cost.supply))

    @property
    def is_free(self) -> bool:
        """Whether it takes nothing but a unit that can act."""
        takes = self.cost != FREE or self.energy or self.needs or self.addon
        return self.slot == "none" and not takes


class Capabilities:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._tree = catalog, catalog.tree
        self._options: dict[UnitType, dict[tuple[str, str], Option]] = {}
        # What the running game has shown to differ from the shipped tech tree.
        self._added: dict[UnitType, list[Ability]] = {}
        self._corrected: dict[str, dict[str, Any]] = {}  # fields of an Option, by link
        self.revisions: list[Capability] = []  # those that have changed by it, in order

    def options(self, form: UnitType) -> dict[tuple[str, str], Option]:
        """By verb and product. Where the game offers two abilities for one, the first listed."""
        if form not in self._options:
            self._options[form] = dict(reversed(list(self._list_options(form))))
        return self._options[form]

    def find(self, form: UnitType, verb: str, product: str) -> Option:
        if option := self.options(form).get((verb, product)):
            return option
        for link in (verb, f"{verb}/0"):
            if not product and self._is_link(verb) and (id_ := self._catalog.ability_id(link)):
                return self._option(self._catalog.ability(id_), form)
        forms = [other for other in self._tree.units.values() if other.atom == form.atom]
        if any((verb, product) in self.options(other) for other in forms):
            raise Refused("wrongMode")
        if product:
            records = (*self._tree.units.values(), *self._tree.upgrades.values())
            if all(record.atom != product for record in records):
                raise Refused("unknownName", product)
        elif self._is_link(verb):
            raise Refused("unknownName", verb)
        raise Refused("wrongUnit")

    def messages(self) -> Iterator[Capability]:
        for form in list(self._tree.units.values()):
            for request, option in self.options(form).items():
                yield self._capability(form, request, option)

    def add(self, form: UnitType, ability: Ability) -> None:
        """Does nothing for one that has no verb, or where another serves already."""
        has_verb = ability.atom != ability.link
        if has_verb and not self.options(form).keys() >= {*self._tree.requests(ability, form)}:
            self._added.setdefault(form, []).append(ability)
            self._revise()

    def correct(self, ability: Ability, **fields: Any) -> None:
        self._corrected.setdefault(ability.link, {}).update(fields)
        self._revise()

    def _revise(self) -> None:
        before, self._options = self._options, {}
        self.revisions += [
            self._capability(form, request, option)
            for form, options in before.items()
            for request, option in self.options(form).items()
            if option != options.get(request)
        ]

    def _capability(self, form: UnitType, request: tuple[str, str], option: Option) -> Capability:
        mode = self._catalog.mode_after(option.ability, form)
        return Capability(
            type=form.atom,
            form=form.name,
            verb=request[0],
            product=request[1],
            minerals=option.minerals,
            gas=option.gas,
            supply=option.supply,
            energy=option.energy,
            needs=option.needs,
            addon=option.addon,
            slot=_SLOTS.get(option.slot),
            counts=self._count_changes(form, option),
            becomes=mode.name if mode else "",
        )

    def _is_link(self, name: str) -> bool:
        return all(ability.atom != name for ability in self._tree.abilities.values())

    def _abilities(self, form: UnitType) -> list[Ability]:
        offered = (link for link in form.abilities if self._catalog.ability_id(link))
        return [*(self._tree.abilities[link] for link in offered), *self._added.get(form, ())]

    def _list_options(self, form: UnitType) -> Iterator[tuple[tuple[str, str], Option]]:
        for ability in self._abilities(form):
            for request in self._tree.requests(ability, form):
                yield request, self._option(ability, form)._replace(product=request[1])
        if "hatchery" in self._catalog.kinds(form):
            for (verb, product), option in self.options(self._tree.units["Larva"]).items():
                if verb == "train":
                    yield (verb, product), option._replace(slot="larva")

    def _option(self, ability: Ability, form: UnitType) -> Option:
        if ability.atom in ("train", "research", "warpIn"):
            slot = "line"
        elif ability.atom in ("morph", "buildAddon", "lift"):
            slot = "allLines"
        else:
            slot = "none"
        needs = tuple(self._tree.named(name).atom for name in ability.needs)
        if (product := self._catalog.product(ability)) and "requiresPsi" in product.traits:
            needs += ("pylon",)
        addon = self._tree.units[ability.addon].atom if ability.addon else ""
        ability_id = self._catalog.ability_id(ability.link) or 0
        price = self._tree.price(ability, form)
        option = Option(ability, ability_id, price, ability.energy, slot, needs, addon)
        return option._replace(**self._corrected.get(ability.link, {}))

    def _count_changes(self, form: UnitType, option: Option) -> list[Capability.Change]:
        ability, changes = option.ability, Counter[str]()
        if product := self._catalog.product(ability):
            changes.update(self._catalog.kinds(product) * ability.batch)
        if ability.atom == "morph":
            used = self._tree.units["Larva"] if option.slot == "larva" else form
            changes.subtract(self._catalog.kinds(used) * ability.consumes)
        return [Capability.Change(kind=kind, by=by) for kind, by in changes.items() if by]
