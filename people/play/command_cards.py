"""A unit's command card, and the action that a button of it stands for.

The buttons follow from the connector's capabilities and the contract's actions.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ...ontology.model import Ability, UnitType
from ...ontology.techtree import shipped_tech_tree
from ...proto.actions_pb2 import Action
from ...proto.environment_pb2 import Capability, Readiness, Stock
from ...proto.terms import ACTIONS, ActionTerm, Declaration

Performers = Literal["all", "leastBusy", "busiest", "mostEnergy"]
_NAMES = ("unitType", "upgrade", "ability")  # the sorts of argument that a button fills in itself
# By the names of an action's other arguments.
_AIMS = {("x", "y"): "point", ("id",): "unit", (): "none"}


def _declarations() -> dict[str, dict[str, Declaration]]:
    """By name, and then by aim."""
    found: dict[str, dict[str, Declaration]] = defaultdict(dict)
    for action in ACTIONS.values():
        rest = tuple(argument.name for argument in action.arguments if argument.sort not in _NAMES)
        if rest in _AIMS:
            found[action.name][_AIMS[rest]] = action
    found["move"] |= found["follow"]  # one ability of the game, and so one button
    return dict(found)


_DECLARATIONS = _declarations()


class Button(NamedTuple):
    verb: str
    product: str = ""
    aim: str = "none"  # or point, unit or pointOrUnit
    performers: Performers = "all"  # which of the selected units one press goes to
    footprint: int = 0  # of what it puts on the ground
    on_geyser: bool = False
    minerals: int = 0
    gas: int = 0
    supply: int = 0
    energy: int = 0
    lacks: tuple[str, ...] = ()

    def action(self, target: int | None, cell: tuple[int, int] | None, queued: bool) -> Action:
        """Raises ValueError if it takes another kind of target."""
        given = "unit" if target else "point" if cell else "none"
        if given not in self.aim.lower():
            raise ValueError(given)
        name = self.product if self.verb in _DECLARATIONS else self.verb
        arguments = (name,) * bool(name) + ((target,) if target else cell or ())
        return ActionTerm(_declarations_of(self.verb)[given], arguments, queued).message()


CANCEL = Button("cancel", performers="busiest")


class Cards:
    def __init__(self, capabilities: Iterable[Capability]) -> None:
        self._tree = shipped_tech_tree()
        self._by_form: dict[str, dict[tuple[str, str], Capability]] = defaultdict(dict)
        self._abilities: dict[str, dict[tuple[str, str], Ability]] = {}
        self.learn(reversed([*capabilities]))  # into the game's order

    def learn(self, capabilities: Iterable[Capability]) -> None:
        """The running game may correct one, or show a new one."""
        for each in capabilities:
            self._by_form[each.form][each.verb, each.product] = each

    def of(self, unit: Readiness, stock: Stock) -> list[Button]:
        return [*self._buttons(unit, stock), *([CANCEL] if unit.queue else [])]

    def _buttons(self, unit: Readiness, stock: Stock) -> Iterator[Button]:
        if (form := self._tree.units.get(unit.form)) is None:
            return
        abilities = self._abilities_of(form)
        for request, each in self._by_form[unit.form].items():
            # A patch can bring what the tech tree lacks, of which a building needs a place.
            unlisted = Ability("", each.verb, "point" if each.product else "none")
            ability = abilities.get(request, unlisted)
            if self._is_duplicate(each, ability) or each.product in stock.researched:
                continue
            aim = _aim(each.verb, ability)
            made = self._tree.units.get(ability.makes) if aim == "point" else None
            lacks = [need for need in each.needs if need not in stock.unlocked]
            yield Button(
                each.verb,
                each.product,
                aim,
                _performers(each, ability, aim),
                made.footprint if made else 0,
                bool(made and "requiresGeyser" in made.traits),
                each.minerals,
                each.gas,
                each.supply,
                each.energy,
                (*lacks, *[each.addon] * (each.addon not in ("", unit.addon))),
            )

    def _abilities_of(self, form: UnitType) -> dict[tuple[str, str], Ability]:
        """By verb and product. Its own come last and win, but a game may give it any other."""
        if form.name not in self._abilities:
            tree = self._tree
            own = map(tree.abilities.__getitem__, reversed(form.abilities))
            larva = tree.units["Larva"]  # through which a hatchery trains
            self._abilities[form.name] = {
                request: ability
                for performer, abilities in (
                    (larva, map(tree.abilities.__getitem__, larva.abilities)),
                    (form, [*tree.abilities.values(), *own]),
                )
                for ability in abilities
                for request in tree.requests(ability, performer)
            }
        return self._abilities[form.name]

    def _is_duplicate(self, capability: Capability, ability: Ability) -> bool:
        """Agents can ask for some things in two ways, of which a card shows one."""
        if capability.verb == "buildAddon":
            return capability.product != self._tree.lineage(self._tree.units[ability.makes])[-1]
        is_alias = capability.verb != ability.atom and capability.slot != Capability.SLOT_LARVA
        return is_alias or capability.verb == "rallyWorkers"


def _declarations_of(verb: str) -> dict[str, Declaration]:
    return _DECLARATIONS.get(verb) or _DECLARATIONS["ability"]


def _aim(verb: str, ability: Ability) -> str:
    """What both the game and the contract take. If they differ, the connector makes up for it."""
    declared = [aim for aim in _AIMS.values() if aim in _declarations_of(verb)]
    shared = [aim for aim in declared if aim in ability.target.lower()]
    return ability.target if len(shared) > 1 else (shared or declared)[0]


def _performers(capability: Capability, ability: Ability, aim: str) -> Performers:
    """As in the game: one press buys one thing, or casts one spell."""
    if capability.product:
        return "leastBusy"
    return "all" if aim == "none" or ability.together else "mostEnergy"
