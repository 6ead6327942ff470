"""A computer player's economy: its workers' jobs, and what it buys."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from ...ontology.model import Ability, Cost, UnitType
from ...ontology.techtree import PURCHASES
from ..data.arrays import abilities_of
from ..data.rulebook import ECONOMY, RACES, TREE
from ..orders.abilities import SMART
from ..orders.commands import Command
from .known_situation import Piece, Plan, Scene, command, nearest, tell
from .placement import Placement

_MAKERS: dict[str, list[tuple[UnitType, Ability]]] = defaultdict(list)
for _unit in TREE.units.values():
    for _ability in abilities_of(_unit):
        if _ability.atom in PURCHASES - {"warpIn"}:
            _MAKERS[_ability.makes].append((_unit, _ability))


def assign_workers(scene: Scene) -> Iterator[Command]:
    """Fill the gas buildings, even out the bases, and take up abandoned buildings."""
    bases = [hall for hall in scene.halls if hall.raw.ideal_harvesters] or scene.halls
    if not bases or not scene.fields:
        return
    fields = {field.raw.tag for field in scene.fields}
    free = [
        w for w in scene.miners if w.verb == "gather" and w.raw.orders[0].target_unit_tag in fields
    ]
    idle = [worker for worker in scene.miners if not worker.doing]

    def surplus(piece: Piece) -> int:
        return piece.raw.assigned_harvesters - piece.raw.ideal_harvesters

    def take(near: complex) -> Piece:
        free.remove(worker := nearest(free, near))
        return worker

    emptiest, fullest = min(bases, key=surplus), max(bases, key=surplus)
    for _ in range(min(surplus(fullest), -surplus(emptiest), len(free))):
        idle.append(take(fullest.at))
    for worker in idle:
        yield tell(worker, "gather", nearest(scene.fields, emptiest.at))
    attended = {_target_of(worker) for worker in scene.groups["worker"] if worker.verb == "build"}
    for building in scene.buildings:
        is_gas = "requiresGeyser" in building.type.traits
        if is_gas and surplus(building) < 0 and len(free) > 3:
            yield tell(take(building.at), "gather", building)
        needs_builder = building.type.race == "terran" and "addon" not in building.type.traits
        if needs_builder and not building.is_ready and free:
            geysers = (geyser.raw.tag for geyser in scene.geysers if geyser.at == building.at)
            if attended.isdisjoint((building.at, *geysers)):
                yield command(SMART, [take(building.at)], building)


def _target_of(worker: Piece) -> complex | int:
    order = worker.raw.orders[0]
    spot = order.target_world_space_pos
    return order.target_unit_tag or complex(spot.x, spot.y)


class Shopping:
    """One round of purchases. What it cannot afford yet, it saves for."""

    def __init__(self, scene: Scene, plan: Plan, race: str, placement: Placement) -> None:
        self._scene, self._plan, self._race, self._placement = scene, plan, RACES[race], placement
        self._minerals, self._gas = scene.common.minerals, scene.common.vespene
        self._room: float = scene.common.food_cap - scene.common.food_used
        self._busy: set[Piece] = set()
        self._commands: list[Command] = []
        builders = [worker for worker in scene.groups["worker"] if worker.verb == "build"]
        rising = [b for b in scene.buildings if not b.is_ready and "addon" not in b.type.traits]
        # A Terran builder's order lasts, so its building would count twice.
        twice = [
            b for b in rising if any(abs(b.at - w.at) < 4 for w in builders if race == "Terran")
        ]
        scene.count.subtract(building.type.name for building in twice)
        scene.count.subtract(
            b.type.name for b in scene.buildings if not b.is_ready and "addon" in b.type.traits
        )
        self._under_way = len(builders) + len(rising) - len(twice)

    def spend(self, troops_wanted: float, *, is_threatened: bool) -> list[Command]:
        self._buy_supply()
        if is_threatened:
            self._buy_army(troops_wanted)
        self._follow_steps(lambda name: name == "OrbitalCommand")  # before its hall is busy again
        self._buy_workers()
        self._follow_steps(lambda name: name != "OrbitalCommand")
        self._buy_army(troops_wanted)
        return self._commands

    def _buy_supply(self) -> None:
        scene, supply = self._scene, TREE.units[self._race.supply]
        coming = scene.count[supply.name] - sum(p.is_ready for p in scene.own[supply.name])
        producers = sum(
            any(ability.atom == "train" for ability in abilities_of(building.type))
            for building in scene.buildings
        )
        margin = 1 + producers * (1 + (self._plan.builders > 1)) + scene.common.food_used // 20
        if supply.group != "building":
            margin += scene.common.food_used // 10
        is_tight = self._room + coming * supply.provides <= margin
        if is_tight and scene.common.food_cap + coming * supply.provides < ECONOMY.supply_limit:
            self._buy(supply.name)

    def _buy_workers(self) -> None:
        scene, worker = self._scene, self._race.worker
        jobs = sum(building.raw.ideal_harvesters for building in scene.buildings)
        jobs += 2 + 8 * (scene.count[self._race.town_hall] - len(scene.halls))
        ordered = scene.count[worker] - len(scene.own[worker])
        missing = min(self._plan.workers, jobs) - scene.common.food_workers - ordered
        for _ in range(min(missing, len(scene.halls))):
            self._buy(worker)

    def _follow_steps(self, is_now: Callable[[str], bool]) -> None:
        for minute, name, count in self._plan.steps:
            due = minute <= self._scene.minute and self._scene.count[name] < count
            if due and is_now(name) and self._minerals >= 0:
                self._buy(name)

    def _buy_army(self, wanted: float) -> None:
        count, mix = self._scene.count, dict(self._plan.army)
        while mix and wanted > 0 and self._minerals > 0:
            name = min(mix, key=lambda name: count[name] / mix[name])
            room = self._room
            lacks_gas = TREE.units[name].gas > max(0, self._gas)
            if lacks_gas or not self._buy(name):
                del mix[name]
            wanted -= room - self._room

    def _buy(self, name: str) -> bool:
        """Order one if it can be had. If only money is lacking, set that aside."""
        for maker, ability in _MAKERS[name]:
            able = [piece for piece in self._scene.own[maker.name] if self._is_free(piece, ability)]
            price = TREE.price(ability, maker)
            has_room = not price.supply or price.supply <= self._room
            if able and has_room and self._scene.finished.issuperset(ability.needs):
                return self._order(ability, able, price)
        return False

    def _order(self, ability: Ability, able: list[Piece], price: Cost) -> bool:
        builds, site = ability.atom == "build", None
        if builds and self._under_way >= self._plan.builders and ability.makes != self._race.supply:
            return False
        if price.gas > max(0, self._gas):
            return False
        if builds and price.minerals <= self._minerals:
            site = self._placement.site(self._scene, ability)
            if site is None:
                return False
        self._minerals -= price.minerals
        self._gas -= price.gas
        if self._minerals < 0:
            return False
        where = site.at if isinstance(site, Piece) else site
        piece = able[0] if where is None else nearest(able, where)
        self._commands.append(command(ability, [piece], site))
        self._busy.add(piece)
        self._room -= price.supply
        self._under_way += builds
        self._scene.count[ability.makes] += ability.batch
        return True

    def _is_free(self, piece: Piece, ability: Ability) -> bool:
        if piece in self._busy or not piece.is_ready:
            return False
        if ability.atom == "build":
            return piece.verb in ("", "gather", "returnCargo")
        if "requiresPsi" in piece.type.traits and not piece.raw.is_powered:
            return False
        tag = piece.raw.add_on_tag
        addon = next((b.type.base for b in self._scene.buildings if tag and b.raw.tag == tag), "")
        if ability.atom == "buildAddon":
            return not addon and not piece.doing and self._placement.fits_addon(piece, ability)
        lanes = 2 if addon == "Reactor" and piece.verb == "train" else 1
        is_idle = len(piece.doing) < lanes or piece.verb == "move"
        return is_idle and ability.addon in ("", addon)
