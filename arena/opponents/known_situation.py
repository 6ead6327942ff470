"""What a computer player goes by: its plan, and an observation that is sorted for use."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from s2clientprotocol import raw_pb2, sc2api_pb2

from ...ontology.model import LOOPS_PER_SECOND, Ability, UnitType
from ...ontology.techtree import PURCHASES
from ..data.arrays import IDS, TYPES, ability_id, type_id, verbs
from ..data.rulebook import RACES, TREE, table
from ..orders.abilities import counts_as
from ..orders.commands import Command

_MINUTE = 60 * LOOPS_PER_SECOND
_TYPES = {type_id(unit.name): unit for unit in TYPES}
_ABILITIES = {ability_id(link): ability for link, ability in TREE.abilities.items()}
_UPGRADES = {row["upgrade_id"]: name for name, row in IDS["upgrades"].items()}
_PLANS = table("plans.toml", beside=__file__)


@dataclass(frozen=True)
class Plan:
    workers: int
    builders: int  # buildings under way at once
    steps: Sequence[tuple[float, str, int]]
    army: Mapping[str, float]  # the mix, by numbers of units
    first_wave_minute: float
    wave_minutes: float  # at least this long between waves
    waves: Sequence[int]  # the supply of each; the last repeats
    reserve: int  # supply that it keeps at home beyond the next wave
    regroups: bool = False  # an attack waits for its stragglers, and falls back when beaten
    habits: Sequence[str] = ()  # the verbs of the abilities that it uses


def plan_for(level: str, race: str) -> Plan:
    common = {name: value for name, value in _PLANS[level].items() if name not in RACES}
    return Plan(**common, **_PLANS[level][race])


@dataclass(slots=True, eq=False)
class Piece:
    """A unit in an observation."""

    raw: raw_pb2.Unit
    type: UnitType
    at: complex
    doing: Sequence[Ability] = ()

    @property
    def is_ready(self) -> bool:
        return self.raw.build_progress == 1

    @property
    def verb(self) -> str:
        return self.doing[0].atom if self.doing else ""


class Scene:
    def __init__(self, observation: sc2api_pb2.Observation) -> None:
        raw = observation.raw_data
        self.minute = observation.game_loop / _MINUTE
        self.common = observation.player_common
        self.visibility = raw.map_state.visibility.data
        self.own: dict[str, list[Piece]] = defaultdict(list)  # by name
        self.groups: dict[str | None, list[Piece]] = defaultdict(list)
        self.enemies: list[Piece] = []
        self.fields: list[Piece] = []
        self.geysers: list[Piece] = []
        self.finished = {_UPGRADES[id_] for id_ in raw.player.upgrade_ids}
        self.count = Counter(self.finished)  # whatever it has or has ordered
        for unit in raw.units:
            if kind := _TYPES.get(unit.unit_type):
                self._sort(Piece(unit, kind, complex(unit.pos.x, unit.pos.y)))
        self.buildings = self.groups["building"]
        self.halls = [b for b in self.buildings if "townHall" in b.type.traits and b.is_ready]
        self.miners = [worker for worker in self.groups["worker"] if worker.verb != "build"]

    def _sort(self, piece: Piece) -> None:
        kind, alliance = piece.type, piece.raw.alliance
        if alliance == raw_pb2.Alliance.Self:
            piece.doing = [_ABILITIES[order.ability_id] for order in piece.raw.orders]
            self.own[kind.name].append(piece)
            self.groups[kind.group].append(piece)
            self.count.update(counts_as(kind))
            if piece.is_ready:
                self.finished |= counts_as(kind)
            for ability in piece.doing:
                if ability.atom in PURCHASES:
                    self.count[ability.makes] += ability.batch
        elif alliance == raw_pb2.Alliance.Enemy:
            if piece.raw.display_type != raw_pb2.DisplayType.Hidden and kind.group:
                self.enemies.append(piece)
        elif "minerals" in kind.traits:
            self.fields.append(piece)
        elif "vespene" in kind.traits:
            self.geysers.append(piece)


def nearest(pieces: Iterable[Piece], point: complex) -> Piece:
    return min(pieces, key=lambda piece: abs(piece.at - point))


def command(
    ability: Ability | int, pieces: Iterable[Piece], target: Piece | complex | None = None
) -> Command:
    id_ = ability if isinstance(ability, int) else ability_id(ability.link)
    order = Command(ability_id=id_, unit_tags=[piece.raw.tag for piece in pieces])
    if isinstance(target, Piece):
        order.target_unit_tag = target.raw.tag
    elif target is not None:
        spot = order.target_world_space_pos
        spot.x, spot.y = target.real, target.imag
    return order


def tell(piece: Piece, verb: str, target: Piece | complex | None = None) -> Command:
    return command(verbs(piece.type)[verb], [piece], target)
