from . import options_pb2 as _options_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Reason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REASON_UNSPECIFIED: _ClassVar[Reason]
    REASON_UNKNOWN_NAME: _ClassVar[Reason]
    REASON_WRONG_UNIT: _ClassVar[Reason]
    REASON_WRONG_MODE: _ClassVar[Reason]
    REASON_ABSENT: _ClassVar[Reason]
    REASON_PREREQUISITE: _ClassVar[Reason]
    REASON_NO_ADDON: _ClassVar[Reason]
    REASON_ALREADY_DONE: _ClassVar[Reason]
    REASON_BUSY: _ClassVar[Reason]
    REASON_NO_LARVA: _ClassVar[Reason]
    REASON_UNPOWERED: _ClassVar[Reason]
    REASON_NO_ENERGY: _ClassVar[Reason]
    REASON_NO_MINERALS: _ClassVar[Reason]
    REASON_NO_GAS: _ClassVar[Reason]
    REASON_NO_SUPPLY: _ClassVar[Reason]
    REASON_UNKNOWN_TARGET: _ClassVar[Reason]
    REASON_NOT_VISIBLE: _ClassVar[Reason]
    REASON_WRONG_TARGET: _ClassVar[Reason]
    REASON_OFF_MAP: _ClassVar[Reason]
    REASON_NO_SITE: _ClassVar[Reason]
    REASON_NO_PARTNER: _ClassVar[Reason]
    REASON_NOTHING_TO_CANCEL: _ClassVar[Reason]
    REASON_REFUSED_BY_GAME: _ClassVar[Reason]
    REASON_NO_EFFECT: _ClassVar[Reason]
    REASON_TOO_MANY_MANAGERS: _ClassVar[Reason]
    REASON_REPLACED: _ClassVar[Reason]
    REASON_TOO_MUCH_TEXT: _ClassVar[Reason]
REASON_UNSPECIFIED: Reason
REASON_UNKNOWN_NAME: Reason
REASON_WRONG_UNIT: Reason
REASON_WRONG_MODE: Reason
REASON_ABSENT: Reason
REASON_PREREQUISITE: Reason
REASON_NO_ADDON: Reason
REASON_ALREADY_DONE: Reason
REASON_BUSY: Reason
REASON_NO_LARVA: Reason
REASON_UNPOWERED: Reason
REASON_NO_ENERGY: Reason
REASON_NO_MINERALS: Reason
REASON_NO_GAS: Reason
REASON_NO_SUPPLY: Reason
REASON_UNKNOWN_TARGET: Reason
REASON_NOT_VISIBLE: Reason
REASON_WRONG_TARGET: Reason
REASON_OFF_MAP: Reason
REASON_NO_SITE: Reason
REASON_NO_PARTNER: Reason
REASON_NOTHING_TO_CANCEL: Reason
REASON_REFUSED_BY_GAME: Reason
REASON_NO_EFFECT: Reason
REASON_TOO_MANY_MANAGERS: Reason
REASON_REPLACED: Reason
REASON_TOO_MUCH_TEXT: Reason

class Action(_message.Message):
    __slots__ = ("move", "patrol", "follow", "hold", "stop", "attack", "attack_move", "gather", "repair", "build", "build_near", "build_at", "build_addon", "train", "warp_in", "morph", "research", "cancel", "cancel_unit", "rally", "rally_to_unit", "lift", "land", "load", "unload_all", "ability", "ability_on_unit", "ability_at", "measure_path", "plan_route", "chat", "debugdraw", "debugdraw_on_unit", "debugdraw_at", "start_new_manager", "forfeit", "queued")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    PATROL_FIELD_NUMBER: _ClassVar[int]
    FOLLOW_FIELD_NUMBER: _ClassVar[int]
    HOLD_FIELD_NUMBER: _ClassVar[int]
    STOP_FIELD_NUMBER: _ClassVar[int]
    ATTACK_FIELD_NUMBER: _ClassVar[int]
    ATTACK_MOVE_FIELD_NUMBER: _ClassVar[int]
    GATHER_FIELD_NUMBER: _ClassVar[int]
    REPAIR_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    BUILD_NEAR_FIELD_NUMBER: _ClassVar[int]
    BUILD_AT_FIELD_NUMBER: _ClassVar[int]
    BUILD_ADDON_FIELD_NUMBER: _ClassVar[int]
    TRAIN_FIELD_NUMBER: _ClassVar[int]
    WARP_IN_FIELD_NUMBER: _ClassVar[int]
    MORPH_FIELD_NUMBER: _ClassVar[int]
    RESEARCH_FIELD_NUMBER: _ClassVar[int]
    CANCEL_FIELD_NUMBER: _ClassVar[int]
    CANCEL_UNIT_FIELD_NUMBER: _ClassVar[int]
    RALLY_FIELD_NUMBER: _ClassVar[int]
    RALLY_TO_UNIT_FIELD_NUMBER: _ClassVar[int]
    LIFT_FIELD_NUMBER: _ClassVar[int]
    LAND_FIELD_NUMBER: _ClassVar[int]
    LOAD_FIELD_NUMBER: _ClassVar[int]
    UNLOAD_ALL_FIELD_NUMBER: _ClassVar[int]
    ABILITY_FIELD_NUMBER: _ClassVar[int]
    ABILITY_ON_UNIT_FIELD_NUMBER: _ClassVar[int]
    ABILITY_AT_FIELD_NUMBER: _ClassVar[int]
    MEASURE_PATH_FIELD_NUMBER: _ClassVar[int]
    PLAN_ROUTE_FIELD_NUMBER: _ClassVar[int]
    CHAT_FIELD_NUMBER: _ClassVar[int]
    DEBUGDRAW_FIELD_NUMBER: _ClassVar[int]
    DEBUGDRAW_ON_UNIT_FIELD_NUMBER: _ClassVar[int]
    DEBUGDRAW_AT_FIELD_NUMBER: _ClassVar[int]
    START_NEW_MANAGER_FIELD_NUMBER: _ClassVar[int]
    FORFEIT_FIELD_NUMBER: _ClassVar[int]
    QUEUED_FIELD_NUMBER: _ClassVar[int]
    move: Move
    patrol: Patrol
    follow: Follow
    hold: Hold
    stop: Stop
    attack: Attack
    attack_move: AttackMove
    gather: Gather
    repair: Repair
    build: Build
    build_near: BuildNear
    build_at: BuildAt
    build_addon: BuildAddon
    train: Train
    warp_in: WarpIn
    morph: Morph
    research: Research
    cancel: Cancel
    cancel_unit: CancelUnit
    rally: Rally
    rally_to_unit: RallyToUnit
    lift: Lift
    land: Land
    load: Load
    unload_all: UnloadAll
    ability: Ability
    ability_on_unit: AbilityOnUnit
    ability_at: AbilityAt
    measure_path: MeasurePath
    plan_route: PlanRoute
    chat: Chat
    debugdraw: Debugdraw
    debugdraw_on_unit: DebugdrawOnUnit
    debugdraw_at: DebugdrawAt
    start_new_manager: StartNewManager
    forfeit: Forfeit
    queued: bool
    def __init__(self, move: _Optional[_Union[Move, _Mapping]] = ..., patrol: _Optional[_Union[Patrol, _Mapping]] = ..., follow: _Optional[_Union[Follow, _Mapping]] = ..., hold: _Optional[_Union[Hold, _Mapping]] = ..., stop: _Optional[_Union[Stop, _Mapping]] = ..., attack: _Optional[_Union[Attack, _Mapping]] = ..., attack_move: _Optional[_Union[AttackMove, _Mapping]] = ..., gather: _Optional[_Union[Gather, _Mapping]] = ..., repair: _Optional[_Union[Repair, _Mapping]] = ..., build: _Optional[_Union[Build, _Mapping]] = ..., build_near: _Optional[_Union[BuildNear, _Mapping]] = ..., build_at: _Optional[_Union[BuildAt, _Mapping]] = ..., build_addon: _Optional[_Union[BuildAddon, _Mapping]] = ..., train: _Optional[_Union[Train, _Mapping]] = ..., warp_in: _Optional[_Union[WarpIn, _Mapping]] = ..., morph: _Optional[_Union[Morph, _Mapping]] = ..., research: _Optional[_Union[Research, _Mapping]] = ..., cancel: _Optional[_Union[Cancel, _Mapping]] = ..., cancel_unit: _Optional[_Union[CancelUnit, _Mapping]] = ..., rally: _Optional[_Union[Rally, _Mapping]] = ..., rally_to_unit: _Optional[_Union[RallyToUnit, _Mapping]] = ..., lift: _Optional[_Union[Lift, _Mapping]] = ..., land: _Optional[_Union[Land, _Mapping]] = ..., load: _Optional[_Union[Load, _Mapping]] = ..., unload_all: _Optional[_Union[UnloadAll, _Mapping]] = ..., ability: _Optional[_Union[Ability, _Mapping]] = ..., ability_on_unit: _Optional[_Union[AbilityOnUnit, _Mapping]] = ..., ability_at: _Optional[_Union[AbilityAt, _Mapping]] = ..., measure_path: _Optional[_Union[MeasurePath, _Mapping]] = ..., plan_route: _Optional[_Union[PlanRoute, _Mapping]] = ..., chat: _Optional[_Union[Chat, _Mapping]] = ..., debugdraw: _Optional[_Union[Debugdraw, _Mapping]] = ..., debugdraw_on_unit: _Optional[_Union[DebugdrawOnUnit, _Mapping]] = ..., debugdraw_at: _Optional[_Union[DebugdrawAt, _Mapping]] = ..., start_new_manager: _Optional[_Union[StartNewManager, _Mapping]] = ..., forfeit: _Optional[_Union[Forfeit, _Mapping]] = ..., queued: bool = ...) -> None: ...

class Move(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Patrol(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Follow(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class Hold(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Stop(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Attack(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class AttackMove(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Gather(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class Repair(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class Build(_message.Message):
    __slots__ = ("type",)
    TYPE_FIELD_NUMBER: _ClassVar[int]
    type: str
    def __init__(self, type: _Optional[str] = ...) -> None: ...

class BuildNear(_message.Message):
    __slots__ = ("type", "near")
    class Near(_message.Message):
        __slots__ = ("x", "y")
        X_FIELD_NUMBER: _ClassVar[int]
        Y_FIELD_NUMBER: _ClassVar[int]
        x: int
        y: int
        def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...
    TYPE_FIELD_NUMBER: _ClassVar[int]
    NEAR_FIELD_NUMBER: _ClassVar[int]
    type: str
    near: BuildNear.Near
    def __init__(self, type: _Optional[str] = ..., near: _Optional[_Union[BuildNear.Near, _Mapping]] = ...) -> None: ...

class BuildAt(_message.Message):
    __slots__ = ("type", "x", "y")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    type: str
    x: int
    y: int
    def __init__(self, type: _Optional[str] = ..., x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class BuildAddon(_message.Message):
    __slots__ = ("type",)
    TYPE_FIELD_NUMBER: _ClassVar[int]
    type: str
    def __init__(self, type: _Optional[str] = ...) -> None: ...

class Train(_message.Message):
    __slots__ = ("type",)
    TYPE_FIELD_NUMBER: _ClassVar[int]
    type: str
    def __init__(self, type: _Optional[str] = ...) -> None: ...

class WarpIn(_message.Message):
    __slots__ = ("type", "x", "y")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    type: str
    x: int
    y: int
    def __init__(self, type: _Optional[str] = ..., x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Morph(_message.Message):
    __slots__ = ("type",)
    TYPE_FIELD_NUMBER: _ClassVar[int]
    type: str
    def __init__(self, type: _Optional[str] = ...) -> None: ...

class Research(_message.Message):
    __slots__ = ("upgrade",)
    UPGRADE_FIELD_NUMBER: _ClassVar[int]
    upgrade: str
    def __init__(self, upgrade: _Optional[str] = ...) -> None: ...

class Cancel(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class CancelUnit(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class Rally(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class RallyToUnit(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class Lift(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Land(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Load(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class UnloadAll(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Ability(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class AbilityOnUnit(_message.Message):
    __slots__ = ("name", "id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    id: int
    def __init__(self, name: _Optional[str] = ..., id: _Optional[int] = ...) -> None: ...

class AbilityAt(_message.Message):
    __slots__ = ("name", "x", "y")
    NAME_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    name: str
    x: int
    y: int
    def __init__(self, name: _Optional[str] = ..., x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class MeasurePath(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class PlanRoute(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Chat(_message.Message):
    __slots__ = ("text",)
    TEXT_FIELD_NUMBER: _ClassVar[int]
    text: str
    def __init__(self, text: _Optional[str] = ...) -> None: ...

class Debugdraw(_message.Message):
    __slots__ = ("text",)
    TEXT_FIELD_NUMBER: _ClassVar[int]
    text: str
    def __init__(self, text: _Optional[str] = ...) -> None: ...

class DebugdrawOnUnit(_message.Message):
    __slots__ = ("id", "text")
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    id: int
    text: str
    def __init__(self, id: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...

class DebugdrawAt(_message.Message):
    __slots__ = ("x", "y", "text")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    text: str
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...

class StartNewManager(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Forfeit(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
