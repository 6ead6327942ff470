"""One round of a computer player's purchases. What it cannot afford yet, it saves for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from ...ontology.model import Ability, Cost, UnitType
from ...ontology.techtree import PURCHASES
from ..data.arrays import abilities_of, ability_id, counts_as
from ..data.rulebook import ECONOMY, RACES, TREE
from .placement import Placement, mineral_line
from .plans import Plan
from .scene import Scene, Unit, nearest, within

_MAKERS: dict[str, list[tuple[UnitType, Ability, Cost]]] = defaultdict(list)
for _unit in TREE.units.values():
    for _ability in abilities_of(_unit):
        if _ability.atom in PURCHASES - {"warpIn"}:
            _MAKERS[_ability.makes].append((_unit, _ability, TREE.price(_ability, _unit)))
_PRODUCERS = {unit.name for made in _MAKERS.values() for unit, a, _ in made if a.atom == "train"}
_CANCEL = ability_id("BuildInProgress/0")
_AT_THE_POST = ("Bunker", "SpineCrawler", "PhotonCannon")  # unless it is for a base's workers


class Purchases:
    def __init__(self, scene: Scene, plan: Plan, placement: Placement, post: complex) -> None:
        self._scene, self._plan, self._placement, self._post = scene, plan, placement, post
        self._race, view = RACES[scene.controls.race], scene.view
        self.minerals, self._gas = view.minerals, view.vespene
        self._room: float = view.supply_cap - view.supply_used
        self._finished = set(view.upgrades)
        self._ordered: dict[str, int] = defaultdict(int)  # and not to be seen yet
        self.count: dict[str, int] = defaultdict(int, dict.fromkeys(view.upgrades, 1))  # with those
        self._under_way = 0  # buildings
        self._take_stock()

    def _take_stock(self) -> None:
        scene = self._scene
        for units in filter(None, scene.own.values()):
            names = counts_as(units[0].kind.type)
            for name in names:
                self.count[name] += len(units)
            if any(unit.is_ready for unit in units):
                self._finished |= names
        rising = [building for building in scene.buildings if not building.is_ready]
        self._under_way = sum("addon" not in b.kind.type.traits for b in rising)
        for unit in (*scene.buildings, *scene.workers, *scene.groups[None]):
            ability = unit.ability
            if ability.atom not in PURCHASES:
                continue
            # The order to build can last while its building rises.
            if ability.atom == "build" and within(rising, scene.destination(unit), 1.5):
                continue
            if ability.atom != "buildAddon" or not unit.addon:
                self._note(ability)

    def _note(self, ability: Ability) -> None:
        self.count[ability.makes] += ability.batch
        self._ordered[ability.makes] += ability.batch
        self._under_way += ability.atom == "build"

    def _troops_ordered(self) -> float:
        """In supply."""
        made = ((TREE.units.get(name), count) for name, count in self._ordered.items())
        return sum(u.supply * n for u, n in made if u and u.group == "army" and u.atom != "queen")

    def cancel_expansion(self) -> None:
        for hall in self._scene.own[self._race.town_hall]:
            if hall.progress < 0.6 and self._scene.halls:
                self._scene.command(_CANCEL, [hall])

    def supply(self) -> None:
        scene, supply = self._scene, TREE.units[self._race.supply]
        used, cap = scene.view.supply_used, scene.view.supply_cap
        coming = self._ordered[supply.name] + sum(not u.is_ready for u in scene.own[supply.name])
        producers = sum(b.is_ready and b.kind.name in _PRODUCERS for b in scene.buildings)
        margin = 1 + producers * (1 + (self._plan.builders > 1 and used > 40)) + used // 20
        if supply.group != "building":
            margin += used // 12 - 1
        is_tight = self._room + coming * supply.provides <= margin
        if is_tight and cap + coming * supply.provides < ECONOMY.supply_limit:
            self.buy(supply.name)

    def workers(self, most: int) -> None:
        scene, worker = self._scene, self._race.worker
        jobs = sum(building.ideal for building in scene.buildings)
        jobs += 3 + 8 * (self.count[self._race.town_hall] - len(scene.halls))
        missing = min(most, jobs) - scene.view.workers - self._ordered[worker]
        for _ in range(min(missing, 2 * len(scene.halls))):
            if not self.buy(worker):
                break

    def have(self, wanted: Iterable[tuple[str, int]]) -> None:
        """Buy one more of each that it has too few of, or else what that needs."""
        for name, count in wanted:
            if self.minerals < 0:
                return
            if self.count[name] < count and (first := self._first_need(name)):
                self.buy(first)

    def at_each_base(self, name: str) -> None:
        """Static defence for the workers."""
        scene = self._scene
        bare = [h for h in scene.halls if not within(scene.own[name], h.position, 9)]
        first = self._first_need(name) if bare and not self._ordered[name] else None
        if first and self.minerals >= 0:
            self.buy(first, mineral_line(scene, bare[0]) if first == name else None)

    def army(self, mix: Mapping[str, float], wanted: float) -> None:
        """Up to so much supply with what is ordered, of whatever the mix is shortest of."""
        mix, wanted = dict(mix), wanted - self._troops_ordered()
        while mix and wanted > 0 and self.minerals > 0:
            name, room = min(mix, key=lambda name: self.count[name] / mix[name]), self._room
            if not self.buy(name):
                del mix[name]
            wanted -= room - self._room

    def buy(self, name: str, near: complex | None = None) -> bool:
        """Order one if it can be had. If only money is lacking, set that aside."""
        for maker, ability, price in _MAKERS[name]:
            makers = self._scene.own.get(maker.name)
            has_room = not price.supply or price.supply <= self._room
            if makers and has_room and self._finished.issuperset(ability.needs):
                able = [unit for unit in makers if self._is_free(unit, ability)]
                if able:
                    return self._order(ability, able, price, near)
        return False

    def _first_need(self, name: str) -> str | None:
        """What to buy next on the way to this, or None while that is being made."""
        maker, ability, _ = min(
            _MAKERS[name],
            key=lambda way: (not self.count[way[0].name], bool(way[0].base or way[0].form_of)),
        )
        needs = [*ability.needs, *[maker.name] * (maker.group == "building")]
        needs += [maker.name + ability.addon] * bool(ability.addon)
        for need in needs:
            if not self.count[need]:
                return self._first_need(need)
        return name if self._finished.issuperset(needs) else None

    def _order(self, ability: Ability, able: list[Unit], price: Cost, near: complex | None) -> bool:
        scene, builds, site = self._scene, ability.atom == "build", None
        if builds and self._under_way >= self._plan.builders and ability.makes != self._race.supply:
            return False
        if price.gas and price.gas > self._gas:
            self._gas -= price.gas
            return False
        if builds and price.minerals <= self.minerals:
            near = near or (self._post if ability.makes in _AT_THE_POST else None)
            site = self._placement.site(scene, ability, near)
            if site is None:
                return self._power(ability, near)
        self.minerals -= price.minerals
        self._gas -= price.gas
        if self.minerals < 0:
            return False
        buyer = able[0]
        if site is not None:
            scene.sites.append(site.position if isinstance(site, Unit) else site)
            buyer = nearest(able, scene.sites[-1])
        self._room -= price.supply
        self._note(ability)
        return scene.command(ability, [buyer], site)

    def _power(self, ability: Ability, near: complex | None) -> bool:
        """A Protoss building that has no site needs another pylon."""
        pylons = self._scene.own["Pylon"]
        is_coming = self._ordered["Pylon"] or not all(pylon.is_ready for pylon in pylons)
        is_powered = near is not None and within(pylons, near, 5)
        if "requiresPsi" in TREE.units[ability.makes].traits and not is_coming and not is_powered:
            self.buy("Pylon", near)
        return False

    def _is_free(self, unit: Unit, ability: Ability) -> bool:
        verb, scene = unit.ability.atom, self._scene
        if unit.slot in scene.busy or not unit.is_ready:
            return False
        if ability.atom == "build":
            return verb in ("", "gather", "returnCargo", "move") and unit.orders < 2
        if not unit.powered and "requiresPsi" in unit.kind.type.traits:
            return False
        if unit.orders > (verb == "move" or bool(unit.addon)):
            return False
        if ability.atom == "buildAddon":
            site = np.array([unit.position])
            return not (unit.addon or verb) and scene.controls.first_site(ability, site) is not None
        addons = (b for b in scene.buildings if b.slot == unit.addon and b.is_ready)
        addon = next((b.kind.type.base for b in addons), "") if unit.addon else ""
        is_idle = verb in ("", "move") or (verb == "train" and addon == "Reactor")
        return is_idle and ability.addon in ("", addon)
