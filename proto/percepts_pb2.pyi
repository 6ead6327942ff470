from . import actions_pb2 as _actions_pb2
from . import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Condition(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CONDITION_UNSPECIFIED: _ClassVar[Condition]
    CONDITION_IDLE: _ClassVar[Condition]
    CONDITION_MOVING: _ClassVar[Condition]
    CONDITION_FOLLOWING: _ClassVar[Condition]
    CONDITION_PATROLLING: _ClassVar[Condition]
    CONDITION_HOLDING: _ClassVar[Condition]
    CONDITION_ATTACKING: _ClassVar[Condition]
    CONDITION_GATHERING: _ClassVar[Condition]
    CONDITION_CARRYING: _ClassVar[Condition]
    CONDITION_CONSTRUCTING: _ClassVar[Condition]
    CONDITION_REPAIRING: _ClassVar[Condition]
    CONDITION_MORPHING: _ClassVar[Condition]
    CONDITION_BEING_CONSTRUCTED: _ClassVar[Condition]
    CONDITION_LOADED: _ClassVar[Condition]
    CONDITION_COOLING_DOWN: _ClassVar[Condition]
    CONDITION_UNDER_ATTACK: _ClassVar[Condition]
    CONDITION_BEING_HEALED: _ClassVar[Condition]
    CONDITION_FLYING: _ClassVar[Condition]
    CONDITION_CLOAKED: _ClassVar[Condition]
    CONDITION_DETECTED: _ClassVar[Condition]
    CONDITION_ON_CREEP: _ClassVar[Condition]
    CONDITION_HALLUCINATION: _ClassVar[Condition]
    CONDITION_UNPOWERED: _ClassVar[Condition]
    CONDITION_TECH_LAB: _ClassVar[Condition]
    CONDITION_REACTOR: _ClassVar[Condition]
    CONDITION_LIFTED: _ClassVar[Condition]
    CONDITION_LOWERED: _ClassVar[Condition]
    CONDITION_SIEGED: _ClassVar[Condition]
    CONDITION_BURROWED: _ClassVar[Condition]
    CONDITION_UPROOTED: _ClassVar[Condition]
    CONDITION_PHASING: _ClassVar[Condition]
    CONDITION_ASSAULT: _ClassVar[Condition]
    CONDITION_HIGH_IMPACT: _ClassVar[Condition]
    CONDITION_STIMMED: _ClassVar[Condition]
    CONDITION_BLINDED: _ClassVar[Condition]
    CONDITION_LOCK_DOWNED: _ClassVar[Condition]
    CONDITION_IRRADIATED: _ClassVar[Condition]
    CONDITION_UNDER_STORM: _ClassVar[Condition]
    CONDITION_STASISED: _ClassVar[Condition]
    CONDITION_MAELSTROMMED: _ClassVar[Condition]
    CONDITION_ENSNARED: _ClassVar[Condition]
    CONDITION_PARASITED: _ClassVar[Condition]
    CONDITION_DARK_SWARMED: _ClassVar[Condition]
    CONDITION_ACID_SPORED: _ClassVar[Condition]
    CONDITION_SLOWED: _ClassVar[Condition]
    CONDITION_MIND_CONTROLLED: _ClassVar[Condition]
    CONDITION_GUARDIAN_SHIELDED: _ClassVar[Condition]
    CONDITION_CHRONO_BOOSTED: _ClassVar[Condition]
    CONDITION_INJECTED: _ClassVar[Condition]
CONDITION_UNSPECIFIED: Condition
CONDITION_IDLE: Condition
CONDITION_MOVING: Condition
CONDITION_FOLLOWING: Condition
CONDITION_PATROLLING: Condition
CONDITION_HOLDING: Condition
CONDITION_ATTACKING: Condition
CONDITION_GATHERING: Condition
CONDITION_CARRYING: Condition
CONDITION_CONSTRUCTING: Condition
CONDITION_REPAIRING: Condition
CONDITION_MORPHING: Condition
CONDITION_BEING_CONSTRUCTED: Condition
CONDITION_LOADED: Condition
CONDITION_COOLING_DOWN: Condition
CONDITION_UNDER_ATTACK: Condition
CONDITION_BEING_HEALED: Condition
CONDITION_FLYING: Condition
CONDITION_CLOAKED: Condition
CONDITION_DETECTED: Condition
CONDITION_ON_CREEP: Condition
CONDITION_HALLUCINATION: Condition
CONDITION_UNPOWERED: Condition
CONDITION_TECH_LAB: Condition
CONDITION_REACTOR: Condition
CONDITION_LIFTED: Condition
CONDITION_LOWERED: Condition
CONDITION_SIEGED: Condition
CONDITION_BURROWED: Condition
CONDITION_UPROOTED: Condition
CONDITION_PHASING: Condition
CONDITION_ASSAULT: Condition
CONDITION_HIGH_IMPACT: Condition
CONDITION_STIMMED: Condition
CONDITION_BLINDED: Condition
CONDITION_LOCK_DOWNED: Condition
CONDITION_IRRADIATED: Condition
CONDITION_UNDER_STORM: Condition
CONDITION_STASISED: Condition
CONDITION_MAELSTROMMED: Condition
CONDITION_ENSNARED: Condition
CONDITION_PARASITED: Condition
CONDITION_DARK_SWARMED: Condition
CONDITION_ACID_SPORED: Condition
CONDITION_SLOWED: Condition
CONDITION_MIND_CONTROLLED: Condition
CONDITION_GUARDIAN_SHIELDED: Condition
CONDITION_CHRONO_BOOSTED: Condition
CONDITION_INJECTED: Condition

class Percept(_message.Message):
    __slots__ = ("self", "status", "order", "queued_order", "queue_size", "larvae", "researching", "unit_loaded", "rally_point", "path_distance", "action_failed", "action_waiting", "nearest_enemy", "enemy_in_range", "usable", "best_target", "safe_place", "waypoint", "gameframe", "resources", "count", "own", "friendly", "under_construction", "egg", "researched", "research_underway", "free_producer", "harvesters", "mineral_field", "vespene_geyser", "enemy", "combatant", "danger", "effect", "nuke", "creep", "power", "construction_site", "racial_construction_site", "last_seen", "score", "said", "winner", "map", "own_race", "enemy_player", "enemy_start", "base", "region", "chokepoint", "ramp", "wall_site", "training_started", "training_finished", "construction_finished", "damaged", "died", "killed")
    SELF_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    QUEUED_ORDER_FIELD_NUMBER: _ClassVar[int]
    QUEUE_SIZE_FIELD_NUMBER: _ClassVar[int]
    LARVAE_FIELD_NUMBER: _ClassVar[int]
    RESEARCHING_FIELD_NUMBER: _ClassVar[int]
    UNIT_LOADED_FIELD_NUMBER: _ClassVar[int]
    RALLY_POINT_FIELD_NUMBER: _ClassVar[int]
    PATH_DISTANCE_FIELD_NUMBER: _ClassVar[int]
    ACTION_FAILED_FIELD_NUMBER: _ClassVar[int]
    ACTION_WAITING_FIELD_NUMBER: _ClassVar[int]
    NEAREST_ENEMY_FIELD_NUMBER: _ClassVar[int]
    ENEMY_IN_RANGE_FIELD_NUMBER: _ClassVar[int]
    USABLE_FIELD_NUMBER: _ClassVar[int]
    BEST_TARGET_FIELD_NUMBER: _ClassVar[int]
    SAFE_PLACE_FIELD_NUMBER: _ClassVar[int]
    WAYPOINT_FIELD_NUMBER: _ClassVar[int]
    GAMEFRAME_FIELD_NUMBER: _ClassVar[int]
    RESOURCES_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    OWN_FIELD_NUMBER: _ClassVar[int]
    FRIENDLY_FIELD_NUMBER: _ClassVar[int]
    UNDER_CONSTRUCTION_FIELD_NUMBER: _ClassVar[int]
    EGG_FIELD_NUMBER: _ClassVar[int]
    RESEARCHED_FIELD_NUMBER: _ClassVar[int]
    RESEARCH_UNDERWAY_FIELD_NUMBER: _ClassVar[int]
    FREE_PRODUCER_FIELD_NUMBER: _ClassVar[int]
    HARVESTERS_FIELD_NUMBER: _ClassVar[int]
    MINERAL_FIELD_FIELD_NUMBER: _ClassVar[int]
    VESPENE_GEYSER_FIELD_NUMBER: _ClassVar[int]
    ENEMY_FIELD_NUMBER: _ClassVar[int]
    COMBATANT_FIELD_NUMBER: _ClassVar[int]
    DANGER_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    NUKE_FIELD_NUMBER: _ClassVar[int]
    CREEP_FIELD_NUMBER: _ClassVar[int]
    POWER_FIELD_NUMBER: _ClassVar[int]
    CONSTRUCTION_SITE_FIELD_NUMBER: _ClassVar[int]
    RACIAL_CONSTRUCTION_SITE_FIELD_NUMBER: _ClassVar[int]
    LAST_SEEN_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SAID_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    MAP_FIELD_NUMBER: _ClassVar[int]
    OWN_RACE_FIELD_NUMBER: _ClassVar[int]
    ENEMY_PLAYER_FIELD_NUMBER: _ClassVar[int]
    ENEMY_START_FIELD_NUMBER: _ClassVar[int]
    BASE_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    CHOKEPOINT_FIELD_NUMBER: _ClassVar[int]
    RAMP_FIELD_NUMBER: _ClassVar[int]
    WALL_SITE_FIELD_NUMBER: _ClassVar[int]
    TRAINING_STARTED_FIELD_NUMBER: _ClassVar[int]
    TRAINING_FINISHED_FIELD_NUMBER: _ClassVar[int]
    CONSTRUCTION_FINISHED_FIELD_NUMBER: _ClassVar[int]
    DAMAGED_FIELD_NUMBER: _ClassVar[int]
    DIED_FIELD_NUMBER: _ClassVar[int]
    KILLED_FIELD_NUMBER: _ClassVar[int]
    self: Self
    status: Status
    order: Order
    queued_order: QueuedOrder
    queue_size: QueueSize
    larvae: Larvae
    researching: Researching
    unit_loaded: UnitLoaded
    rally_point: RallyPoint
    path_distance: PathDistance
    action_failed: ActionFailed
    action_waiting: ActionWaiting
    nearest_enemy: NearestEnemy
    enemy_in_range: EnemyInRange
    usable: Usable
    best_target: BestTarget
    safe_place: SafePlace
    waypoint: Waypoint
    gameframe: Gameframe
    resources: Resources
    count: Count
    own: Own
    friendly: Friendly
    under_construction: UnderConstruction
    egg: Egg
    researched: Researched
    research_underway: ResearchUnderway
    free_producer: FreeProducer
    harvesters: Harvesters
    mineral_field: MineralField
    vespene_geyser: VespeneGeyser
    enemy: Enemy
    combatant: Combatant
    danger: Danger
    effect: Effect
    nuke: Nuke
    creep: Creep
    power: Power
    construction_site: ConstructionSite
    racial_construction_site: RacialConstructionSite
    last_seen: LastSeen
    score: Score
    said: Said
    winner: Winner
    map: Map
    own_race: OwnRace
    enemy_player: EnemyPlayer
    enemy_start: EnemyStart
    base: Base
    region: Region
    chokepoint: Chokepoint
    ramp: Ramp
    wall_site: WallSite
    training_started: TrainingStarted
    training_finished: TrainingFinished
    construction_finished: ConstructionFinished
    damaged: Damaged
    died: Died
    killed: Killed
    def __init__(self_, self: _Optional[_Union[Self, _Mapping]] = ..., status: _Optional[_Union[Status, _Mapping]] = ..., order: _Optional[_Union[Order, _Mapping]] = ..., queued_order: _Optional[_Union[QueuedOrder, _Mapping]] = ..., queue_size: _Optional[_Union[QueueSize, _Mapping]] = ..., larvae: _Optional[_Union[Larvae, _Mapping]] = ..., researching: _Optional[_Union[Researching, _Mapping]] = ..., unit_loaded: _Optional[_Union[UnitLoaded, _Mapping]] = ..., rally_point: _Optional[_Union[RallyPoint, _Mapping]] = ..., path_distance: _Optional[_Union[PathDistance, _Mapping]] = ..., action_failed: _Optional[_Union[ActionFailed, _Mapping]] = ..., action_waiting: _Optional[_Union[ActionWaiting, _Mapping]] = ..., nearest_enemy: _Optional[_Union[NearestEnemy, _Mapping]] = ..., enemy_in_range: _Optional[_Union[EnemyInRange, _Mapping]] = ..., usable: _Optional[_Union[Usable, _Mapping]] = ..., best_target: _Optional[_Union[BestTarget, _Mapping]] = ..., safe_place: _Optional[_Union[SafePlace, _Mapping]] = ..., waypoint: _Optional[_Union[Waypoint, _Mapping]] = ..., gameframe: _Optional[_Union[Gameframe, _Mapping]] = ..., resources: _Optional[_Union[Resources, _Mapping]] = ..., count: _Optional[_Union[Count, _Mapping]] = ..., own: _Optional[_Union[Own, _Mapping]] = ..., friendly: _Optional[_Union[Friendly, _Mapping]] = ..., under_construction: _Optional[_Union[UnderConstruction, _Mapping]] = ..., egg: _Optional[_Union[Egg, _Mapping]] = ..., researched: _Optional[_Union[Researched, _Mapping]] = ..., research_underway: _Optional[_Union[ResearchUnderway, _Mapping]] = ..., free_producer: _Optional[_Union[FreeProducer, _Mapping]] = ..., harvesters: _Optional[_Union[Harvesters, _Mapping]] = ..., mineral_field: _Optional[_Union[MineralField, _Mapping]] = ..., vespene_geyser: _Optional[_Union[VespeneGeyser, _Mapping]] = ..., enemy: _Optional[_Union[Enemy, _Mapping]] = ..., combatant: _Optional[_Union[Combatant, _Mapping]] = ..., danger: _Optional[_Union[Danger, _Mapping]] = ..., effect: _Optional[_Union[Effect, _Mapping]] = ..., nuke: _Optional[_Union[Nuke, _Mapping]] = ..., creep: _Optional[_Union[Creep, _Mapping]] = ..., power: _Optional[_Union[Power, _Mapping]] = ..., construction_site: _Optional[_Union[ConstructionSite, _Mapping]] = ..., racial_construction_site: _Optional[_Union[RacialConstructionSite, _Mapping]] = ..., last_seen: _Optional[_Union[LastSeen, _Mapping]] = ..., score: _Optional[_Union[Score, _Mapping]] = ..., said: _Optional[_Union[Said, _Mapping]] = ..., winner: _Optional[_Union[Winner, _Mapping]] = ..., map: _Optional[_Union[Map, _Mapping]] = ..., own_race: _Optional[_Union[OwnRace, _Mapping]] = ..., enemy_player: _Optional[_Union[EnemyPlayer, _Mapping]] = ..., enemy_start: _Optional[_Union[EnemyStart, _Mapping]] = ..., base: _Optional[_Union[Base, _Mapping]] = ..., region: _Optional[_Union[Region, _Mapping]] = ..., chokepoint: _Optional[_Union[Chokepoint, _Mapping]] = ..., ramp: _Optional[_Union[Ramp, _Mapping]] = ..., wall_site: _Optional[_Union[WallSite, _Mapping]] = ..., training_started: _Optional[_Union[TrainingStarted, _Mapping]] = ..., training_finished: _Optional[_Union[TrainingFinished, _Mapping]] = ..., construction_finished: _Optional[_Union[ConstructionFinished, _Mapping]] = ..., damaged: _Optional[_Union[Damaged, _Mapping]] = ..., died: _Optional[_Union[Died, _Mapping]] = ..., killed: _Optional[_Union[Killed, _Mapping]] = ...) -> None: ...

class Self(_message.Message):
    __slots__ = ("id", "type")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    id: int
    type: str
    def __init__(self, id: _Optional[int] = ..., type: _Optional[str] = ...) -> None: ...

class Status(_message.Message):
    __slots__ = ("health", "shield", "energy", "conditions", "orientation", "x", "y", "region")
    HEALTH_FIELD_NUMBER: _ClassVar[int]
    SHIELD_FIELD_NUMBER: _ClassVar[int]
    ENERGY_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    ORIENTATION_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    health: int
    shield: int
    energy: int
    conditions: _containers.RepeatedScalarFieldContainer[Condition]
    orientation: int
    x: int
    y: int
    region: int
    def __init__(self, health: _Optional[int] = ..., shield: _Optional[int] = ..., energy: _Optional[int] = ..., conditions: _Optional[_Iterable[_Union[Condition, str]]] = ..., orientation: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., region: _Optional[int] = ...) -> None: ...

class Order(_message.Message):
    __slots__ = ("primary", "target_id", "target_x", "target_y", "target_region", "secondary")
    PRIMARY_FIELD_NUMBER: _ClassVar[int]
    TARGET_ID_FIELD_NUMBER: _ClassVar[int]
    TARGET_X_FIELD_NUMBER: _ClassVar[int]
    TARGET_Y_FIELD_NUMBER: _ClassVar[int]
    TARGET_REGION_FIELD_NUMBER: _ClassVar[int]
    SECONDARY_FIELD_NUMBER: _ClassVar[int]
    primary: str
    target_id: int
    target_x: int
    target_y: int
    target_region: int
    secondary: str
    def __init__(self, primary: _Optional[str] = ..., target_id: _Optional[int] = ..., target_x: _Optional[int] = ..., target_y: _Optional[int] = ..., target_region: _Optional[int] = ..., secondary: _Optional[str] = ...) -> None: ...

class QueuedOrder(_message.Message):
    __slots__ = ("place", "ability", "target_id", "target_x", "target_y")
    PLACE_FIELD_NUMBER: _ClassVar[int]
    ABILITY_FIELD_NUMBER: _ClassVar[int]
    TARGET_ID_FIELD_NUMBER: _ClassVar[int]
    TARGET_X_FIELD_NUMBER: _ClassVar[int]
    TARGET_Y_FIELD_NUMBER: _ClassVar[int]
    place: int
    ability: str
    target_id: int
    target_x: int
    target_y: int
    def __init__(self, place: _Optional[int] = ..., ability: _Optional[str] = ..., target_id: _Optional[int] = ..., target_x: _Optional[int] = ..., target_y: _Optional[int] = ...) -> None: ...

class QueueSize(_message.Message):
    __slots__ = ("n",)
    N_FIELD_NUMBER: _ClassVar[int]
    n: int
    def __init__(self, n: _Optional[int] = ...) -> None: ...

class Larvae(_message.Message):
    __slots__ = ("n",)
    N_FIELD_NUMBER: _ClassVar[int]
    n: int
    def __init__(self, n: _Optional[int] = ...) -> None: ...

class Researching(_message.Message):
    __slots__ = ("upgrade",)
    UPGRADE_FIELD_NUMBER: _ClassVar[int]
    upgrade: str
    def __init__(self, upgrade: _Optional[str] = ...) -> None: ...

class UnitLoaded(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class RallyPoint(_message.Message):
    __slots__ = ("target_id", "x", "y")
    TARGET_ID_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    target_id: int
    x: int
    y: int
    def __init__(self, target_id: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class PathDistance(_message.Message):
    __slots__ = ("x", "y", "distance")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    distance: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., distance: _Optional[int] = ...) -> None: ...

class ActionFailed(_message.Message):
    __slots__ = ("action", "reason")
    ACTION_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    action: _actions_pb2.Action
    reason: _actions_pb2.Reason
    def __init__(self, action: _Optional[_Union[_actions_pb2.Action, _Mapping]] = ..., reason: _Optional[_Union[_actions_pb2.Reason, str]] = ...) -> None: ...

class ActionWaiting(_message.Message):
    __slots__ = ("action",)
    ACTION_FIELD_NUMBER: _ClassVar[int]
    action: _actions_pb2.Action
    def __init__(self, action: _Optional[_Union[_actions_pb2.Action, _Mapping]] = ...) -> None: ...

class NearestEnemy(_message.Message):
    __slots__ = ("id", "distance")
    ID_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    id: int
    distance: int
    def __init__(self, id: _Optional[int] = ..., distance: _Optional[int] = ...) -> None: ...

class EnemyInRange(_message.Message):
    __slots__ = ("id", "vitality")
    ID_FIELD_NUMBER: _ClassVar[int]
    VITALITY_FIELD_NUMBER: _ClassVar[int]
    id: int
    vitality: int
    def __init__(self, id: _Optional[int] = ..., vitality: _Optional[int] = ...) -> None: ...

class Usable(_message.Message):
    __slots__ = ("ability",)
    ABILITY_FIELD_NUMBER: _ClassVar[int]
    ability: str
    def __init__(self, ability: _Optional[str] = ...) -> None: ...

class BestTarget(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class SafePlace(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Waypoint(_message.Message):
    __slots__ = ("goal_x", "goal_y", "x", "y")
    GOAL_X_FIELD_NUMBER: _ClassVar[int]
    GOAL_Y_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    goal_x: int
    goal_y: int
    x: int
    y: int
    def __init__(self, goal_x: _Optional[int] = ..., goal_y: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Gameframe(_message.Message):
    __slots__ = ("loop",)
    LOOP_FIELD_NUMBER: _ClassVar[int]
    loop: int
    def __init__(self, loop: _Optional[int] = ...) -> None: ...

class Resources(_message.Message):
    __slots__ = ("minerals", "gas", "used_supply", "total_supply")
    MINERALS_FIELD_NUMBER: _ClassVar[int]
    GAS_FIELD_NUMBER: _ClassVar[int]
    USED_SUPPLY_FIELD_NUMBER: _ClassVar[int]
    TOTAL_SUPPLY_FIELD_NUMBER: _ClassVar[int]
    minerals: int
    gas: int
    used_supply: int
    total_supply: int
    def __init__(self, minerals: _Optional[int] = ..., gas: _Optional[int] = ..., used_supply: _Optional[int] = ..., total_supply: _Optional[int] = ...) -> None: ...

class Count(_message.Message):
    __slots__ = ("type", "n")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    N_FIELD_NUMBER: _ClassVar[int]
    type: str
    n: int
    def __init__(self, type: _Optional[str] = ..., n: _Optional[int] = ...) -> None: ...

class Own(_message.Message):
    __slots__ = ("id", "type", "x", "y")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    id: int
    type: str
    x: int
    y: int
    def __init__(self, id: _Optional[int] = ..., type: _Optional[str] = ..., x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Friendly(_message.Message):
    __slots__ = ("id", "type")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    id: int
    type: str
    def __init__(self, id: _Optional[int] = ..., type: _Optional[str] = ...) -> None: ...

class UnderConstruction(_message.Message):
    __slots__ = ("id", "builder_id", "vitality", "x", "y", "region")
    ID_FIELD_NUMBER: _ClassVar[int]
    BUILDER_ID_FIELD_NUMBER: _ClassVar[int]
    VITALITY_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    id: int
    builder_id: int
    vitality: int
    x: int
    y: int
    region: int
    def __init__(self, id: _Optional[int] = ..., builder_id: _Optional[int] = ..., vitality: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., region: _Optional[int] = ...) -> None: ...

class Egg(_message.Message):
    __slots__ = ("id", "vitality", "x", "y", "region")
    ID_FIELD_NUMBER: _ClassVar[int]
    VITALITY_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    id: int
    vitality: int
    x: int
    y: int
    region: int
    def __init__(self, id: _Optional[int] = ..., vitality: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., region: _Optional[int] = ...) -> None: ...

class Researched(_message.Message):
    __slots__ = ("upgrades",)
    UPGRADES_FIELD_NUMBER: _ClassVar[int]
    upgrades: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, upgrades: _Optional[_Iterable[str]] = ...) -> None: ...

class ResearchUnderway(_message.Message):
    __slots__ = ("upgrade",)
    UPGRADE_FIELD_NUMBER: _ClassVar[int]
    upgrade: str
    def __init__(self, upgrade: _Optional[str] = ...) -> None: ...

class FreeProducer(_message.Message):
    __slots__ = ("id", "type", "lines", "addon")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    ADDON_FIELD_NUMBER: _ClassVar[int]
    id: int
    type: str
    lines: int
    addon: str
    def __init__(self, id: _Optional[int] = ..., type: _Optional[str] = ..., lines: _Optional[int] = ..., addon: _Optional[str] = ...) -> None: ...

class Harvesters(_message.Message):
    __slots__ = ("id", "assigned", "wanted")
    ID_FIELD_NUMBER: _ClassVar[int]
    ASSIGNED_FIELD_NUMBER: _ClassVar[int]
    WANTED_FIELD_NUMBER: _ClassVar[int]
    id: int
    assigned: int
    wanted: int
    def __init__(self, id: _Optional[int] = ..., assigned: _Optional[int] = ..., wanted: _Optional[int] = ...) -> None: ...

class MineralField(_message.Message):
    __slots__ = ("id", "amount", "x", "y", "region")
    ID_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    id: int
    amount: int
    x: int
    y: int
    region: int
    def __init__(self, id: _Optional[int] = ..., amount: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., region: _Optional[int] = ...) -> None: ...

class VespeneGeyser(_message.Message):
    __slots__ = ("id", "amount", "x", "y", "region")
    ID_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    id: int
    amount: int
    x: int
    y: int
    region: int
    def __init__(self, id: _Optional[int] = ..., amount: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., region: _Optional[int] = ...) -> None: ...

class Enemy(_message.Message):
    __slots__ = ("id", "type", "health", "shield", "energy", "conditions", "orientation", "x", "y", "region", "last_seen")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    HEALTH_FIELD_NUMBER: _ClassVar[int]
    SHIELD_FIELD_NUMBER: _ClassVar[int]
    ENERGY_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    ORIENTATION_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    LAST_SEEN_FIELD_NUMBER: _ClassVar[int]
    id: int
    type: str
    health: int
    shield: int
    energy: int
    conditions: _containers.RepeatedScalarFieldContainer[Condition]
    orientation: int
    x: int
    y: int
    region: int
    last_seen: int
    def __init__(self, id: _Optional[int] = ..., type: _Optional[str] = ..., health: _Optional[int] = ..., shield: _Optional[int] = ..., energy: _Optional[int] = ..., conditions: _Optional[_Iterable[_Union[Condition, str]]] = ..., orientation: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., region: _Optional[int] = ..., last_seen: _Optional[int] = ...) -> None: ...

class Combatant(_message.Message):
    __slots__ = ("id", "type", "hostile", "flying", "fine_x", "fine_y", "health_share", "shield_share")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    HOSTILE_FIELD_NUMBER: _ClassVar[int]
    FLYING_FIELD_NUMBER: _ClassVar[int]
    FINE_X_FIELD_NUMBER: _ClassVar[int]
    FINE_Y_FIELD_NUMBER: _ClassVar[int]
    HEALTH_SHARE_FIELD_NUMBER: _ClassVar[int]
    SHIELD_SHARE_FIELD_NUMBER: _ClassVar[int]
    id: int
    type: str
    hostile: bool
    flying: bool
    fine_x: int
    fine_y: int
    health_share: int
    shield_share: int
    def __init__(self, id: _Optional[int] = ..., type: _Optional[str] = ..., hostile: bool = ..., flying: bool = ..., fine_x: _Optional[int] = ..., fine_y: _Optional[int] = ..., health_share: _Optional[int] = ..., shield_share: _Optional[int] = ...) -> None: ...

class Effect(_message.Message):
    __slots__ = ("name", "hostile", "x", "y", "radius")
    NAME_FIELD_NUMBER: _ClassVar[int]
    HOSTILE_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    name: str
    hostile: bool
    x: int
    y: int
    radius: int
    def __init__(self, name: _Optional[str] = ..., hostile: bool = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., radius: _Optional[int] = ...) -> None: ...

class Nuke(_message.Message):
    __slots__ = ("x", "y", "region")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    region: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., region: _Optional[int] = ...) -> None: ...

class Creep(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Power(_message.Message):
    __slots__ = ("id", "x", "y", "radius")
    ID_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    id: int
    x: int
    y: int
    radius: int
    def __init__(self, id: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., radius: _Optional[int] = ...) -> None: ...

class ConstructionSite(_message.Message):
    __slots__ = ("x", "y", "region")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    region: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., region: _Optional[int] = ...) -> None: ...

class RacialConstructionSite(_message.Message):
    __slots__ = ("x", "y", "region", "supported")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    SUPPORTED_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    region: int
    supported: bool
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., region: _Optional[int] = ..., supported: bool = ...) -> None: ...

class Danger(_message.Message):
    __slots__ = ("x", "y", "ground", "air")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    GROUND_FIELD_NUMBER: _ClassVar[int]
    AIR_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    ground: int
    air: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., ground: _Optional[int] = ..., air: _Optional[int] = ...) -> None: ...

class LastSeen(_message.Message):
    __slots__ = ("x", "y", "loop")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    LOOP_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    loop: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., loop: _Optional[int] = ...) -> None: ...

class Score(_message.Message):
    __slots__ = ("name", "value")
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    name: str
    value: int
    def __init__(self, name: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...

class Said(_message.Message):
    __slots__ = ("player", "text")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    player: str
    text: str
    def __init__(self, player: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class Winner(_message.Message):
    __slots__ = ("won",)
    WON_FIELD_NUMBER: _ClassVar[int]
    won: bool
    def __init__(self, won: bool = ...) -> None: ...

class Map(_message.Message):
    __slots__ = ("name", "width", "height")
    NAME_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    name: str
    width: int
    height: int
    def __init__(self, name: _Optional[str] = ..., width: _Optional[int] = ..., height: _Optional[int] = ...) -> None: ...

class OwnRace(_message.Message):
    __slots__ = ("race",)
    RACE_FIELD_NUMBER: _ClassVar[int]
    race: str
    def __init__(self, race: _Optional[str] = ...) -> None: ...

class EnemyPlayer(_message.Message):
    __slots__ = ("name", "race")
    NAME_FIELD_NUMBER: _ClassVar[int]
    RACE_FIELD_NUMBER: _ClassVar[int]
    name: str
    race: str
    def __init__(self, name: _Optional[str] = ..., race: _Optional[str] = ...) -> None: ...

class EnemyStart(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...

class Base(_message.Message):
    __slots__ = ("is_start", "minerals", "gas", "x", "y", "region")
    IS_START_FIELD_NUMBER: _ClassVar[int]
    MINERALS_FIELD_NUMBER: _ClassVar[int]
    GAS_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    is_start: bool
    minerals: int
    gas: int
    x: int
    y: int
    region: int
    def __init__(self, is_start: bool = ..., minerals: _Optional[int] = ..., gas: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., region: _Optional[int] = ...) -> None: ...

class Region(_message.Message):
    __slots__ = ("id", "center_x", "center_y", "height", "neighbours")
    ID_FIELD_NUMBER: _ClassVar[int]
    CENTER_X_FIELD_NUMBER: _ClassVar[int]
    CENTER_Y_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    NEIGHBOURS_FIELD_NUMBER: _ClassVar[int]
    id: int
    center_x: int
    center_y: int
    height: int
    neighbours: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, id: _Optional[int] = ..., center_x: _Optional[int] = ..., center_y: _Optional[int] = ..., height: _Optional[int] = ..., neighbours: _Optional[_Iterable[int]] = ...) -> None: ...

class Chokepoint(_message.Message):
    __slots__ = ("x1", "y1", "x2", "y2", "region1", "region2")
    X1_FIELD_NUMBER: _ClassVar[int]
    Y1_FIELD_NUMBER: _ClassVar[int]
    X2_FIELD_NUMBER: _ClassVar[int]
    Y2_FIELD_NUMBER: _ClassVar[int]
    REGION1_FIELD_NUMBER: _ClassVar[int]
    REGION2_FIELD_NUMBER: _ClassVar[int]
    x1: int
    y1: int
    x2: int
    y2: int
    region1: int
    region2: int
    def __init__(self, x1: _Optional[int] = ..., y1: _Optional[int] = ..., x2: _Optional[int] = ..., y2: _Optional[int] = ..., region1: _Optional[int] = ..., region2: _Optional[int] = ...) -> None: ...

class Ramp(_message.Message):
    __slots__ = ("top_x", "top_y", "bottom_x", "bottom_y", "top_region", "bottom_region")
    TOP_X_FIELD_NUMBER: _ClassVar[int]
    TOP_Y_FIELD_NUMBER: _ClassVar[int]
    BOTTOM_X_FIELD_NUMBER: _ClassVar[int]
    BOTTOM_Y_FIELD_NUMBER: _ClassVar[int]
    TOP_REGION_FIELD_NUMBER: _ClassVar[int]
    BOTTOM_REGION_FIELD_NUMBER: _ClassVar[int]
    top_x: int
    top_y: int
    bottom_x: int
    bottom_y: int
    top_region: int
    bottom_region: int
    def __init__(self, top_x: _Optional[int] = ..., top_y: _Optional[int] = ..., bottom_x: _Optional[int] = ..., bottom_y: _Optional[int] = ..., top_region: _Optional[int] = ..., bottom_region: _Optional[int] = ...) -> None: ...

class WallSite(_message.Message):
    __slots__ = ("x", "y", "side")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    SIDE_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    side: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., side: _Optional[int] = ...) -> None: ...

class TrainingStarted(_message.Message):
    __slots__ = ("producer_id", "type")
    PRODUCER_ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    producer_id: int
    type: str
    def __init__(self, producer_id: _Optional[int] = ..., type: _Optional[str] = ...) -> None: ...

class TrainingFinished(_message.Message):
    __slots__ = ("id", "type")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    id: int
    type: str
    def __init__(self, id: _Optional[int] = ..., type: _Optional[str] = ...) -> None: ...

class ConstructionFinished(_message.Message):
    __slots__ = ("id", "type")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    id: int
    type: str
    def __init__(self, id: _Optional[int] = ..., type: _Optional[str] = ...) -> None: ...

class Damaged(_message.Message):
    __slots__ = ("id", "amount")
    ID_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    id: int
    amount: int
    def __init__(self, id: _Optional[int] = ..., amount: _Optional[int] = ...) -> None: ...

class Died(_message.Message):
    __slots__ = ("id", "type")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    id: int
    type: str
    def __init__(self, id: _Optional[int] = ..., type: _Optional[str] = ...) -> None: ...

class Killed(_message.Message):
    __slots__ = ("id", "type")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    id: int
    type: str
    def __init__(self, id: _Optional[int] = ..., type: _Optional[str] = ...) -> None: ...
