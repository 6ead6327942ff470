"""A unit's command card, and the action that a button of it stands for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...ontology.techtree import shipped_tech_tree
from ...proto.actions_pb2 import Action
from ...proto.environment_pb2 import Capability, Readiness, Stock
from ...proto.terms import ACTIONS, ActionTerm

# What an action can be aimed at, where that is not what the game's ability takes.
_AIMS = {"build": "point", "patrol": "point", "train": "none", "unloadAll": "none"}
_DECLARED = {(action.name, len(action.arguments)): action for action in ACTIONS.values()}
_VERBS = {name for name, _ in _DECLARED}


class Button(NamedTuple):
    verb: str
    product: str = ""
    aim: str = "none"  # or point, unit or pointOrUnit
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
        verb = "follow" if self.verb == "move" and target else self.verb
        arguments = (self.product,) * bool(self.product) + ((target,) if target else cell or ())
        if verb not in _VERBS:
            verb, arguments = "ability", (verb, *arguments)
        return ActionTerm(_DECLARED[verb, len(arguments)], arguments, queued).message()


CANCEL = Button("cancel")


class Cards:
    def __init__(self, capabilities: Iterable[Capability]) -> None:
        self._tree = shipped_tech_tree()
        self._by_form: dict[str, list[Capability]] = defaultdict(list)
        for capability in capabilities:
            self._by_form[capability.form].insert(0, capability)  # into the game's order

    def of(self, unit: Readiness, stock: Stock) -> list[Button]:
        buttons = [*self._buttons(unit, stock), *([CANCEL] if unit.queue else [])]
        return list({(button.verb, button.product): button for button in buttons}.values())

    def _buttons(self, unit: Readiness, stock: Stock) -> Iterator[Button]:
        form, capabilities = self._tree.units.get(unit.form), self._by_form[unit.form]
        if form is None:
            return
        abilities = {
            request: ability
            for ability in map(self._tree.abilities.__getitem__, reversed(form.abilities))
            for request in self._tree.requests(ability, form)
        }
        for each in capabilities:
            ability = abilities.get((each.verb, each.product))  # None for a hatchery's larvae
            is_alias = ability and ability.atom != each.verb
            if each.verb == "buildAddon":
                is_alias = each.product not in ("techLab", "reactor")
            if is_alias or each.product in stock.researched or each.verb == "rallyWorkers":
                continue
            aim = _AIMS.get(each.verb) or (ability.target if ability else "none")
            made = self._tree.units.get(ability.makes) if ability and aim == "point" else None
            lacks = [need for need in each.needs if need not in stock.unlocked]
            yield Button(
                each.verb,
                each.product,
                aim,
                made.footprint if made else 0,
                bool(made and "requiresGeyser" in made.traits),
                each.minerals,
                each.gas,
                each.supply,
                each.energy,
                (*lacks, *[each.addon] * (each.addon not in ("", unit.addon))),
            )
