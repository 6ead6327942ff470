"""The records of the tech tree. Times are game loops and lengths are map cells, unless stated."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

LOOPS_PER_SECOND = 22.4
# The game states speeds and weapon periods in the seconds of its slower "normal" speed.
LOOPS_PER_NORMAL_SECOND = 16

RACES = ("terran", "protoss", "zerg")
UNIT_GROUPS = ("worker", "army", "building")
HEALER = "medivac"  # which keeps no army alive by itself
ADDON_OFFSET = (2.5, -0.5)  # from the centre of its building


def game_clock(loop: int) -> str:
    minutes, seconds = divmod(int(loop / LOOPS_PER_SECOND + 1e-6), 60)
    return f"{minutes}:{seconds:02}"


@dataclass(frozen=True, slots=True)
class Cost:
    minerals: int = 0
    gas: int = 0
    supply: float = 0


FREE = Cost()


@dataclass(frozen=True, slots=True)
class Weapon:
    targets: Literal["ground", "air", "any"]
    damage: float  # of one hit
    attacks: int  # hits in one volley
    range: float  # from edge to edge
    cooldown: float  # normal seconds between volleys
    splash: float = 0  # the radius, where it is a circle
    bonus: Mapping[str, float] = field(default_factory=dict)  # extra damage by the target's trait


@dataclass(frozen=True, slots=True, eq=False)
class UnitType:
    """One of the game's unit types. Each mode, such as a lowered depot, is a type to the game."""

    name: str
    atom: str  # what agents call it; all forms of a unit share one
    race: str = ""
    form_of: str = ""  # the type that this is a mode or variant of
    mode: str = ""  # the condition that tells this form from the others
    base: str = ""  # the type that this is an upgrade of, and still counts as
    traits: frozenset[str] = frozenset()
    minerals: int = 0  # totals: an orbital's figure includes the command centre
    gas: int = 0
    supply: float = 0
    provides: float = 0  # supply
    loops: float = 0
    health: float = 0
    shields: float = 0
    energy: float = 0
    start_energy: float = 0
    armor: float = 0
    speed: float = 0  # cells per normal second
    sight: float = 0
    radius: float = 0
    detection: float = 0
    footprint: int = 0  # the side of the square that a landed building covers
    cargo_size: int = 0
    capacity: int = 0
    weapons: tuple[Weapon, ...] = ()
    abilities: tuple[str, ...] = ()  # links

    @property
    def group(self) -> str | None:
        """One of UNIT_GROUPS, or None for larvae, eggs, MULEs and the like."""
        if self.traits & {"auxiliary", "cocoon"}:
            return None
        if "building" in self.traits:
            return "building"
        return "worker" if "worker" in self.traits else "army"

    @property
    def army_value(self) -> int:
        """Minerals plus gas, for an army unit that is not there for its supply."""
        return self.minerals + self.gas if self.group == "army" and not self.provides else 0


@dataclass(frozen=True, slots=True, eq=False)
class Upgrade:
    name: str
    atom: str
    race: str = ""
    minerals: int = 0
    gas: int = 0
    loops: float = 0


@dataclass(frozen=True, slots=True, eq=False)
class Ability:
    """One exact command of the game, such as the marine's stim or a barracks training a reaper."""

    link: str  # the game's link name and index, as in "BarracksTrain/1"; unlike ids, it lasts
    atom: str  # its verb: "stim", "train"
    target: Literal["none", "point", "unit", "pointOrUnit"] = "none"
    makes: str = ""  # the name of a unit type or an upgrade
    batch: int = 1  # how many it makes
    consumes: int = 0  # how many performers it uses up
    price: Cost | None = None  # only where the game's totals give the wrong one
    needs: tuple[str, ...] = ()  # names of finished buildings and upgrades
    addon: str = ""  # the add-on that the performer must have
    energy: int = 0
    together: bool = False  # aimed with several units selected, it is for each and not for one
