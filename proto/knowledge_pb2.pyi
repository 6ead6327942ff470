from . import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Knowledge(_message.Message):
    __slots__ = ("unit", "upgrade", "is_a", "costs", "stats", "metrics", "combat")
    UNIT_FIELD_NUMBER: _ClassVar[int]
    UPGRADE_FIELD_NUMBER: _ClassVar[int]
    IS_A_FIELD_NUMBER: _ClassVar[int]
    COSTS_FIELD_NUMBER: _ClassVar[int]
    STATS_FIELD_NUMBER: _ClassVar[int]
    METRICS_FIELD_NUMBER: _ClassVar[int]
    COMBAT_FIELD_NUMBER: _ClassVar[int]
    unit: Unit
    upgrade: Upgrade
    is_a: IsA
    costs: Costs
    stats: Stats
    metrics: Metrics
    combat: Combat
    def __init__(self, unit: _Optional[_Union[Unit, _Mapping]] = ..., upgrade: _Optional[_Union[Upgrade, _Mapping]] = ..., is_a: _Optional[_Union[IsA, _Mapping]] = ..., costs: _Optional[_Union[Costs, _Mapping]] = ..., stats: _Optional[_Union[Stats, _Mapping]] = ..., metrics: _Optional[_Union[Metrics, _Mapping]] = ..., combat: _Optional[_Union[Combat, _Mapping]] = ...) -> None: ...

class Unit(_message.Message):
    __slots__ = ("type", "race")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    RACE_FIELD_NUMBER: _ClassVar[int]
    type: str
    race: str
    def __init__(self, type: _Optional[str] = ..., race: _Optional[str] = ...) -> None: ...

class Upgrade(_message.Message):
    __slots__ = ("name", "race")
    NAME_FIELD_NUMBER: _ClassVar[int]
    RACE_FIELD_NUMBER: _ClassVar[int]
    name: str
    race: str
    def __init__(self, name: _Optional[str] = ..., race: _Optional[str] = ...) -> None: ...

class IsA(_message.Message):
    __slots__ = ("type", "kind")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    type: str
    kind: str
    def __init__(self, type: _Optional[str] = ..., kind: _Optional[str] = ...) -> None: ...

class Costs(_message.Message):
    __slots__ = ("name", "minerals", "gas", "supply_or_energy", "loops", "required")
    NAME_FIELD_NUMBER: _ClassVar[int]
    MINERALS_FIELD_NUMBER: _ClassVar[int]
    GAS_FIELD_NUMBER: _ClassVar[int]
    SUPPLY_OR_ENERGY_FIELD_NUMBER: _ClassVar[int]
    LOOPS_FIELD_NUMBER: _ClassVar[int]
    REQUIRED_FIELD_NUMBER: _ClassVar[int]
    name: str
    minerals: int
    gas: int
    supply_or_energy: int
    loops: int
    required: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., minerals: _Optional[int] = ..., gas: _Optional[int] = ..., supply_or_energy: _Optional[int] = ..., loops: _Optional[int] = ..., required: _Optional[_Iterable[str]] = ...) -> None: ...

class Stats(_message.Message):
    __slots__ = ("type", "max_health", "max_shield", "max_energy", "top_speed", "traits")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    MAX_HEALTH_FIELD_NUMBER: _ClassVar[int]
    MAX_SHIELD_FIELD_NUMBER: _ClassVar[int]
    MAX_ENERGY_FIELD_NUMBER: _ClassVar[int]
    TOP_SPEED_FIELD_NUMBER: _ClassVar[int]
    TRAITS_FIELD_NUMBER: _ClassVar[int]
    type: str
    max_health: int
    max_shield: int
    max_energy: int
    top_speed: float
    traits: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, type: _Optional[str] = ..., max_health: _Optional[int] = ..., max_shield: _Optional[int] = ..., max_energy: _Optional[int] = ..., top_speed: _Optional[float] = ..., traits: _Optional[_Iterable[str]] = ...) -> None: ...

class Metrics(_message.Message):
    __slots__ = ("type", "width", "height", "sight_range", "space")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    SIGHT_RANGE_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    type: str
    width: int
    height: int
    sight_range: int
    space: int
    def __init__(self, type: _Optional[str] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., sight_range: _Optional[int] = ..., space: _Optional[int] = ...) -> None: ...

class Combat(_message.Message):
    __slots__ = ("type", "ground_damage", "air_damage", "cooldown_loops", "range", "splash_radius")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    GROUND_DAMAGE_FIELD_NUMBER: _ClassVar[int]
    AIR_DAMAGE_FIELD_NUMBER: _ClassVar[int]
    COOLDOWN_LOOPS_FIELD_NUMBER: _ClassVar[int]
    RANGE_FIELD_NUMBER: _ClassVar[int]
    SPLASH_RADIUS_FIELD_NUMBER: _ClassVar[int]
    type: str
    ground_damage: int
    air_damage: int
    cooldown_loops: float
    range: float
    splash_radius: float
    def __init__(self, type: _Optional[str] = ..., ground_damage: _Optional[int] = ..., air_damage: _Optional[int] = ..., cooldown_loops: _Optional[float] = ..., range: _Optional[float] = ..., splash_radius: _Optional[float] = ...) -> None: ...
