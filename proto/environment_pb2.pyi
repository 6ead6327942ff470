from . import actions_pb2 as _actions_pb2
from . import knowledge_pb2 as _knowledge_pb2
from . import minds_pb2 as _minds_pb2
from . import percepts_pb2 as _percepts_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class State(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    INITIALIZING: _ClassVar[State]
    PAUSED: _ClassVar[State]
    RUNNING: _ClassVar[State]
    KILLED: _ClassVar[State]

class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OUTCOME_UNSPECIFIED: _ClassVar[Outcome]
    VICTORY: _ClassVar[Outcome]
    DEFEAT: _ClassVar[Outcome]
    TIE: _ClassVar[Outcome]
    UNDECIDED: _ClassVar[Outcome]
INITIALIZING: State
PAUSED: State
RUNNING: State
KILLED: State
OUTCOME_UNSPECIFIED: Outcome
VICTORY: Outcome
DEFEAT: Outcome
TIE: Outcome
UNDECIDED: Outcome

class Settings(_message.Message):
    __slots__ = ("race", "managers", "subscriptions", "enemy_race", "map", "seed", "game_speed", "draw_mapinfo", "draw_unitinfo", "invulnerable", "fair_play", "action_rate", "reaction_ms")
    class Percepts(_message.Message):
        __slots__ = ("names",)
        NAMES_FIELD_NUMBER: _ClassVar[int]
        names: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, names: _Optional[_Iterable[str]] = ...) -> None: ...
    class SubscriptionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Settings.Percepts
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Settings.Percepts, _Mapping]] = ...) -> None: ...
    RACE_FIELD_NUMBER: _ClassVar[int]
    MANAGERS_FIELD_NUMBER: _ClassVar[int]
    SUBSCRIPTIONS_FIELD_NUMBER: _ClassVar[int]
    ENEMY_RACE_FIELD_NUMBER: _ClassVar[int]
    MAP_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    GAME_SPEED_FIELD_NUMBER: _ClassVar[int]
    DRAW_MAPINFO_FIELD_NUMBER: _ClassVar[int]
    DRAW_UNITINFO_FIELD_NUMBER: _ClassVar[int]
    INVULNERABLE_FIELD_NUMBER: _ClassVar[int]
    FAIR_PLAY_FIELD_NUMBER: _ClassVar[int]
    ACTION_RATE_FIELD_NUMBER: _ClassVar[int]
    REACTION_MS_FIELD_NUMBER: _ClassVar[int]
    race: str
    managers: _containers.RepeatedScalarFieldContainer[str]
    subscriptions: _containers.MessageMap[str, Settings.Percepts]
    enemy_race: str
    map: str
    seed: int
    game_speed: int
    draw_mapinfo: bool
    draw_unitinfo: bool
    invulnerable: bool
    fair_play: str
    action_rate: int
    reaction_ms: int
    def __init__(self, race: _Optional[str] = ..., managers: _Optional[_Iterable[str]] = ..., subscriptions: _Optional[_Mapping[str, Settings.Percepts]] = ..., enemy_race: _Optional[str] = ..., map: _Optional[str] = ..., seed: _Optional[int] = ..., game_speed: _Optional[int] = ..., draw_mapinfo: bool = ..., draw_unitinfo: bool = ..., invulnerable: bool = ..., fair_play: _Optional[str] = ..., action_rate: _Optional[int] = ..., reaction_ms: _Optional[int] = ...) -> None: ...

class StateChange(_message.Message):
    __slots__ = ("state",)
    STATE_FIELD_NUMBER: _ClassVar[int]
    state: State
    def __init__(self, state: _Optional[_Union[State, str]] = ...) -> None: ...

class HostMessage(_message.Message):
    __slots__ = ("attach", "reply", "insight")
    ATTACH_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    INSIGHT_FIELD_NUMBER: _ClassVar[int]
    attach: Attach
    reply: Reply
    insight: _minds_pb2.Insight
    def __init__(self, attach: _Optional[_Union[Attach, _Mapping]] = ..., reply: _Optional[_Union[Reply, _Mapping]] = ..., insight: _Optional[_Union[_minds_pb2.Insight, _Mapping]] = ...) -> None: ...

class ConnectorMessage(_message.Message):
    __slots__ = ("welcome", "frame", "state_change", "inquiry")
    WELCOME_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    STATE_CHANGE_FIELD_NUMBER: _ClassVar[int]
    INQUIRY_FIELD_NUMBER: _ClassVar[int]
    welcome: Welcome
    frame: Frame
    state_change: StateChange
    inquiry: _minds_pb2.Inquiry
    def __init__(self, welcome: _Optional[_Union[Welcome, _Mapping]] = ..., frame: _Optional[_Union[Frame, _Mapping]] = ..., state_change: _Optional[_Union[StateChange, _Mapping]] = ..., inquiry: _Optional[_Union[_minds_pb2.Inquiry, _Mapping]] = ...) -> None: ...

class Attach(_message.Message):
    __slots__ = ("name", "controls", "free", "prolog", "ignored", "overrides", "inspectable", "reading", "traces_globals")
    class IgnoredEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Settings.Percepts
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Settings.Percepts, _Mapping]] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    CONTROLS_FIELD_NUMBER: _ClassVar[int]
    FREE_FIELD_NUMBER: _ClassVar[int]
    PROLOG_FIELD_NUMBER: _ClassVar[int]
    IGNORED_FIELD_NUMBER: _ClassVar[int]
    OVERRIDES_FIELD_NUMBER: _ClassVar[int]
    INSPECTABLE_FIELD_NUMBER: _ClassVar[int]
    READING_FIELD_NUMBER: _ClassVar[int]
    TRACES_GLOBALS_FIELD_NUMBER: _ClassVar[int]
    name: str
    controls: _containers.RepeatedScalarFieldContainer[str]
    free: bool
    prolog: bool
    ignored: _containers.MessageMap[str, Settings.Percepts]
    overrides: bool
    inspectable: bool
    reading: Reading
    traces_globals: bool
    def __init__(self, name: _Optional[str] = ..., controls: _Optional[_Iterable[str]] = ..., free: bool = ..., prolog: bool = ..., ignored: _Optional[_Mapping[str, Settings.Percepts]] = ..., overrides: bool = ..., inspectable: bool = ..., reading: _Optional[_Union[Reading, _Mapping]] = ..., traces_globals: bool = ...) -> None: ...

class Reading(_message.Message):
    __slots__ = ("percepts",)
    class Arguments(_message.Message):
        __slots__ = ("names",)
        NAMES_FIELD_NUMBER: _ClassVar[int]
        names: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, names: _Optional[_Iterable[str]] = ...) -> None: ...
    class PerceptsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Reading.Arguments
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Reading.Arguments, _Mapping]] = ...) -> None: ...
    PERCEPTS_FIELD_NUMBER: _ClassVar[int]
    percepts: _containers.MessageMap[str, Reading.Arguments]
    def __init__(self, percepts: _Optional[_Mapping[str, Reading.Arguments]] = ...) -> None: ...

class Welcome(_message.Message):
    __slots__ = ("seed", "host_key", "knowledge", "capabilities")
    SEED_FIELD_NUMBER: _ClassVar[int]
    HOST_KEY_FIELD_NUMBER: _ClassVar[int]
    KNOWLEDGE_FIELD_NUMBER: _ClassVar[int]
    CAPABILITIES_FIELD_NUMBER: _ClassVar[int]
    seed: int
    host_key: str
    knowledge: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Knowledge]
    capabilities: _containers.RepeatedCompositeFieldContainer[Capability]
    def __init__(self, seed: _Optional[int] = ..., host_key: _Optional[str] = ..., knowledge: _Optional[_Iterable[_Union[_knowledge_pb2.Knowledge, _Mapping]]] = ..., capabilities: _Optional[_Iterable[_Union[Capability, _Mapping]]] = ...) -> None: ...

class Capability(_message.Message):
    __slots__ = ("type", "form", "verb", "product", "minerals", "gas", "supply", "energy", "needs", "addon", "slot", "counts", "becomes")
    class Slot(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        SLOT_NONE: _ClassVar[Capability.Slot]
        SLOT_LINE: _ClassVar[Capability.Slot]
        SLOT_ALL_LINES: _ClassVar[Capability.Slot]
        SLOT_LARVA: _ClassVar[Capability.Slot]
    SLOT_NONE: Capability.Slot
    SLOT_LINE: Capability.Slot
    SLOT_ALL_LINES: Capability.Slot
    SLOT_LARVA: Capability.Slot
    class Change(_message.Message):
        __slots__ = ("kind", "by")
        KIND_FIELD_NUMBER: _ClassVar[int]
        BY_FIELD_NUMBER: _ClassVar[int]
        kind: str
        by: int
        def __init__(self, kind: _Optional[str] = ..., by: _Optional[int] = ...) -> None: ...
    TYPE_FIELD_NUMBER: _ClassVar[int]
    FORM_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    PRODUCT_FIELD_NUMBER: _ClassVar[int]
    MINERALS_FIELD_NUMBER: _ClassVar[int]
    GAS_FIELD_NUMBER: _ClassVar[int]
    SUPPLY_FIELD_NUMBER: _ClassVar[int]
    ENERGY_FIELD_NUMBER: _ClassVar[int]
    NEEDS_FIELD_NUMBER: _ClassVar[int]
    ADDON_FIELD_NUMBER: _ClassVar[int]
    SLOT_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    BECOMES_FIELD_NUMBER: _ClassVar[int]
    type: str
    form: str
    verb: str
    product: str
    minerals: int
    gas: int
    supply: int
    energy: int
    needs: _containers.RepeatedScalarFieldContainer[str]
    addon: str
    slot: Capability.Slot
    counts: _containers.RepeatedCompositeFieldContainer[Capability.Change]
    becomes: str
    def __init__(self, type: _Optional[str] = ..., form: _Optional[str] = ..., verb: _Optional[str] = ..., product: _Optional[str] = ..., minerals: _Optional[int] = ..., gas: _Optional[int] = ..., supply: _Optional[int] = ..., energy: _Optional[int] = ..., needs: _Optional[_Iterable[str]] = ..., addon: _Optional[str] = ..., slot: _Optional[_Union[Capability.Slot, str]] = ..., counts: _Optional[_Iterable[_Union[Capability.Change, _Mapping]]] = ..., becomes: _Optional[str] = ...) -> None: ...

class Stock(_message.Message):
    __slots__ = ("minerals", "gas", "used_supply", "total_supply", "unlocked", "researched")
    MINERALS_FIELD_NUMBER: _ClassVar[int]
    GAS_FIELD_NUMBER: _ClassVar[int]
    USED_SUPPLY_FIELD_NUMBER: _ClassVar[int]
    TOTAL_SUPPLY_FIELD_NUMBER: _ClassVar[int]
    UNLOCKED_FIELD_NUMBER: _ClassVar[int]
    RESEARCHED_FIELD_NUMBER: _ClassVar[int]
    minerals: int
    gas: int
    used_supply: int
    total_supply: int
    unlocked: _containers.RepeatedScalarFieldContainer[str]
    researched: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, minerals: _Optional[int] = ..., gas: _Optional[int] = ..., used_supply: _Optional[int] = ..., total_supply: _Optional[int] = ..., unlocked: _Optional[_Iterable[str]] = ..., researched: _Optional[_Iterable[str]] = ...) -> None: ...

class Readiness(_message.Message):
    __slots__ = ("entity", "form", "hindrance", "energy", "lines", "queue", "queue_limit", "larvae", "addon", "source", "building", "attached", "coming_form", "site_x", "site_y")
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    FORM_FIELD_NUMBER: _ClassVar[int]
    HINDRANCE_FIELD_NUMBER: _ClassVar[int]
    ENERGY_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    QUEUE_LIMIT_FIELD_NUMBER: _ClassVar[int]
    LARVAE_FIELD_NUMBER: _ClassVar[int]
    ADDON_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    BUILDING_FIELD_NUMBER: _ClassVar[int]
    ATTACHED_FIELD_NUMBER: _ClassVar[int]
    COMING_FORM_FIELD_NUMBER: _ClassVar[int]
    SITE_X_FIELD_NUMBER: _ClassVar[int]
    SITE_Y_FIELD_NUMBER: _ClassVar[int]
    entity: int
    form: str
    hindrance: str
    energy: int
    lines: int
    queue: int
    queue_limit: int
    larvae: int
    addon: str
    source: int
    building: str
    attached: bool
    coming_form: str
    site_x: int
    site_y: int
    def __init__(self, entity: _Optional[int] = ..., form: _Optional[str] = ..., hindrance: _Optional[str] = ..., energy: _Optional[int] = ..., lines: _Optional[int] = ..., queue: _Optional[int] = ..., queue_limit: _Optional[int] = ..., larvae: _Optional[int] = ..., addon: _Optional[str] = ..., source: _Optional[int] = ..., building: _Optional[str] = ..., attached: bool = ..., coming_form: _Optional[str] = ..., site_x: _Optional[int] = ..., site_y: _Optional[int] = ...) -> None: ...

class Entity(_message.Message):
    __slots__ = ("id", "name", "type", "kinds", "subscriptions", "suspended")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    SUBSCRIPTIONS_FIELD_NUMBER: _ClassVar[int]
    SUSPENDED_FIELD_NUMBER: _ClassVar[int]
    id: int
    name: str
    type: str
    kinds: _containers.RepeatedScalarFieldContainer[str]
    subscriptions: _containers.RepeatedScalarFieldContainer[str]
    suspended: bool
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., type: _Optional[str] = ..., kinds: _Optional[_Iterable[str]] = ..., subscriptions: _Optional[_Iterable[str]] = ..., suspended: bool = ...) -> None: ...

class Frame(_message.Message):
    __slots__ = ("loop", "entities", "deleted", "freed", "changes", "prolog", "messages", "posts", "refusals", "errors", "stock", "readiness", "outcome", "taken", "tracing", "capabilities", "columns")
    LOOP_FIELD_NUMBER: _ClassVar[int]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    FREED_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    PROLOG_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    POSTS_FIELD_NUMBER: _ClassVar[int]
    REFUSALS_FIELD_NUMBER: _ClassVar[int]
    ERRORS_FIELD_NUMBER: _ClassVar[int]
    STOCK_FIELD_NUMBER: _ClassVar[int]
    READINESS_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    TAKEN_FIELD_NUMBER: _ClassVar[int]
    TRACING_FIELD_NUMBER: _ClassVar[int]
    CAPABILITIES_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    loop: int
    entities: _containers.RepeatedCompositeFieldContainer[Entity]
    deleted: _containers.RepeatedScalarFieldContainer[int]
    freed: _containers.RepeatedScalarFieldContainer[int]
    changes: _containers.RepeatedCompositeFieldContainer[Changes]
    prolog: str
    messages: _containers.RepeatedCompositeFieldContainer[Message]
    posts: _containers.RepeatedCompositeFieldContainer[Post]
    refusals: _containers.RepeatedCompositeFieldContainer[Refusal]
    errors: _containers.RepeatedScalarFieldContainer[str]
    stock: Stock
    readiness: _containers.RepeatedCompositeFieldContainer[Readiness]
    outcome: Outcome
    taken: _containers.RepeatedCompositeFieldContainer[Post]
    tracing: int
    capabilities: _containers.RepeatedCompositeFieldContainer[Capability]
    columns: str
    def __init__(self, loop: _Optional[int] = ..., entities: _Optional[_Iterable[_Union[Entity, _Mapping]]] = ..., deleted: _Optional[_Iterable[int]] = ..., freed: _Optional[_Iterable[int]] = ..., changes: _Optional[_Iterable[_Union[Changes, _Mapping]]] = ..., prolog: _Optional[str] = ..., messages: _Optional[_Iterable[_Union[Message, _Mapping]]] = ..., posts: _Optional[_Iterable[_Union[Post, _Mapping]]] = ..., refusals: _Optional[_Iterable[_Union[Refusal, _Mapping]]] = ..., errors: _Optional[_Iterable[str]] = ..., stock: _Optional[_Union[Stock, _Mapping]] = ..., readiness: _Optional[_Iterable[_Union[Readiness, _Mapping]]] = ..., outcome: _Optional[_Union[Outcome, str]] = ..., taken: _Optional[_Iterable[_Union[Post, _Mapping]]] = ..., tracing: _Optional[int] = ..., capabilities: _Optional[_Iterable[_Union[Capability, _Mapping]]] = ..., columns: _Optional[str] = ...) -> None: ...

class Changes(_message.Message):
    __slots__ = ("entity", "deleted", "added")
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    ADDED_FIELD_NUMBER: _ClassVar[int]
    entity: int
    deleted: _containers.RepeatedCompositeFieldContainer[_percepts_pb2.Percept]
    added: _containers.RepeatedCompositeFieldContainer[_percepts_pb2.Percept]
    def __init__(self, entity: _Optional[int] = ..., deleted: _Optional[_Iterable[_Union[_percepts_pb2.Percept, _Mapping]]] = ..., added: _Optional[_Iterable[_Union[_percepts_pb2.Percept, _Mapping]]] = ...) -> None: ...

class Reply(_message.Message):
    __slots__ = ("relations", "acts", "messages", "posts", "reports", "trace", "review")
    RELATIONS_FIELD_NUMBER: _ClassVar[int]
    ACTS_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    POSTS_FIELD_NUMBER: _ClassVar[int]
    REPORTS_FIELD_NUMBER: _ClassVar[int]
    TRACE_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    relations: _containers.RepeatedCompositeFieldContainer[Relation]
    acts: _containers.RepeatedCompositeFieldContainer[Act]
    messages: _containers.RepeatedCompositeFieldContainer[Message]
    posts: _containers.RepeatedCompositeFieldContainer[Post]
    reports: _containers.RepeatedCompositeFieldContainer[Report]
    trace: _minds_pb2.Trace
    review: _minds_pb2.Review
    def __init__(self, relations: _Optional[_Iterable[_Union[Relation, _Mapping]]] = ..., acts: _Optional[_Iterable[_Union[Act, _Mapping]]] = ..., messages: _Optional[_Iterable[_Union[Message, _Mapping]]] = ..., posts: _Optional[_Iterable[_Union[Post, _Mapping]]] = ..., reports: _Optional[_Iterable[_Union[Report, _Mapping]]] = ..., trace: _Optional[_Union[_minds_pb2.Trace, _Mapping]] = ..., review: _Optional[_Union[_minds_pb2.Review, _Mapping]] = ...) -> None: ...

class Act(_message.Message):
    __slots__ = ("entity", "actions", "agent", "packed")
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    AGENT_FIELD_NUMBER: _ClassVar[int]
    PACKED_FIELD_NUMBER: _ClassVar[int]
    entity: int
    actions: _containers.RepeatedCompositeFieldContainer[_actions_pb2.Action]
    agent: str
    packed: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, entity: _Optional[int] = ..., actions: _Optional[_Iterable[_Union[_actions_pb2.Action, _Mapping]]] = ..., agent: _Optional[str] = ..., packed: _Optional[_Iterable[int]] = ...) -> None: ...

class Refusal(_message.Message):
    __slots__ = ("entity", "agent", "action", "kind", "reason", "detail")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        NOT_SPECIFIC: _ClassVar[Refusal.Kind]
        NOT_REGISTERED: _ClassVar[Refusal.Kind]
        NO_ENTITIES: _ClassVar[Refusal.Kind]
        WRONG_ENTITY: _ClassVar[Refusal.Kind]
        NOT_SUPPORTED_BY_ENVIRONMENT: _ClassVar[Refusal.Kind]
        NOT_SUPPORTED_BY_TYPE: _ClassVar[Refusal.Kind]
        NOT_SUPPORTED_BY_ENTITY: _ClassVar[Refusal.Kind]
        FAILURE: _ClassVar[Refusal.Kind]
    NOT_SPECIFIC: Refusal.Kind
    NOT_REGISTERED: Refusal.Kind
    NO_ENTITIES: Refusal.Kind
    WRONG_ENTITY: Refusal.Kind
    NOT_SUPPORTED_BY_ENVIRONMENT: Refusal.Kind
    NOT_SUPPORTED_BY_TYPE: Refusal.Kind
    NOT_SUPPORTED_BY_ENTITY: Refusal.Kind
    FAILURE: Refusal.Kind
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    AGENT_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    entity: int
    agent: str
    action: _actions_pb2.Action
    kind: Refusal.Kind
    reason: _actions_pb2.Reason
    detail: str
    def __init__(self, entity: _Optional[int] = ..., agent: _Optional[str] = ..., action: _Optional[_Union[_actions_pb2.Action, _Mapping]] = ..., kind: _Optional[_Union[Refusal.Kind, str]] = ..., reason: _Optional[_Union[_actions_pb2.Reason, str]] = ..., detail: _Optional[str] = ...) -> None: ...

class Message(_message.Message):
    __slots__ = ("sender", "entity", "address", "content")
    SENDER_FIELD_NUMBER: _ClassVar[int]
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    sender: int
    entity: int
    address: str
    content: str
    def __init__(self, sender: _Optional[int] = ..., entity: _Optional[int] = ..., address: _Optional[str] = ..., content: _Optional[str] = ...) -> None: ...

class Post(_message.Message):
    __slots__ = ("key", "value", "loops", "taker")
    KEY_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    LOOPS_FIELD_NUMBER: _ClassVar[int]
    TAKER_FIELD_NUMBER: _ClassVar[int]
    key: str
    value: str
    loops: int
    taker: int
    def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ..., loops: _Optional[int] = ..., taker: _Optional[int] = ...) -> None: ...

class Report(_message.Message):
    __slots__ = ("entity", "kind", "text")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        PRINT: _ClassVar[Report.Kind]
        TRACE: _ClassVar[Report.Kind]
        ERROR: _ClassVar[Report.Kind]
        RETIRED: _ClassVar[Report.Kind]
    PRINT: Report.Kind
    TRACE: Report.Kind
    ERROR: Report.Kind
    RETIRED: Report.Kind
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    entity: int
    kind: Report.Kind
    text: str
    def __init__(self, entity: _Optional[int] = ..., kind: _Optional[_Union[Report.Kind, str]] = ..., text: _Optional[str] = ...) -> None: ...

class Relation(_message.Message):
    __slots__ = ("change", "agent", "entity")
    class Change(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        REGISTER: _ClassVar[Relation.Change]
        UNREGISTER: _ClassVar[Relation.Change]
        ASSOCIATE: _ClassVar[Relation.Change]
        FREE: _ClassVar[Relation.Change]
    REGISTER: Relation.Change
    UNREGISTER: Relation.Change
    ASSOCIATE: Relation.Change
    FREE: Relation.Change
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    AGENT_FIELD_NUMBER: _ClassVar[int]
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    change: Relation.Change
    agent: str
    entity: int
    def __init__(self, change: _Optional[_Union[Relation.Change, str]] = ..., agent: _Optional[str] = ..., entity: _Optional[int] = ...) -> None: ...

class RelateRequest(_message.Message):
    __slots__ = ("host_key", "relation")
    HOST_KEY_FIELD_NUMBER: _ClassVar[int]
    RELATION_FIELD_NUMBER: _ClassVar[int]
    host_key: str
    relation: Relation
    def __init__(self, host_key: _Optional[str] = ..., relation: _Optional[_Union[Relation, _Mapping]] = ...) -> None: ...

class DescribeRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Overview(_message.Message):
    __slots__ = ("state", "next_states", "loop", "entities", "agents", "version", "settings")
    class Member(_message.Message):
        __slots__ = ("entity", "host", "agents")
        ENTITY_FIELD_NUMBER: _ClassVar[int]
        HOST_FIELD_NUMBER: _ClassVar[int]
        AGENTS_FIELD_NUMBER: _ClassVar[int]
        entity: Entity
        host: str
        agents: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, entity: _Optional[_Union[Entity, _Mapping]] = ..., host: _Optional[str] = ..., agents: _Optional[_Iterable[str]] = ...) -> None: ...
    STATE_FIELD_NUMBER: _ClassVar[int]
    NEXT_STATES_FIELD_NUMBER: _ClassVar[int]
    LOOP_FIELD_NUMBER: _ClassVar[int]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    AGENTS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    state: State
    next_states: _containers.RepeatedScalarFieldContainer[State]
    loop: int
    entities: _containers.RepeatedCompositeFieldContainer[Overview.Member]
    agents: _containers.RepeatedScalarFieldContainer[str]
    version: int
    settings: Settings
    def __init__(self, state: _Optional[_Union[State, str]] = ..., next_states: _Optional[_Iterable[_Union[State, str]]] = ..., loop: _Optional[int] = ..., entities: _Optional[_Iterable[_Union[Overview.Member, _Mapping]]] = ..., agents: _Optional[_Iterable[str]] = ..., version: _Optional[int] = ..., settings: _Optional[_Union[Settings, _Mapping]] = ...) -> None: ...

class QueryRequest(_message.Message):
    __slots__ = ("property", "entity")
    PROPERTY_FIELD_NUMBER: _ClassVar[int]
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    property: str
    entity: int
    def __init__(self, property: _Optional[str] = ..., entity: _Optional[int] = ...) -> None: ...

class QueryResponse(_message.Message):
    __slots__ = ("value",)
    VALUE_FIELD_NUMBER: _ClassVar[int]
    value: str
    def __init__(self, value: _Optional[str] = ...) -> None: ...

class CheatRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class WatchRequest(_message.Message):
    __slots__ = ("stepped", "percepts", "traces", "view", "inputs", "facts", "deeds", "by_second")
    class View(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        WHOLE: _ClassVar[WatchRequest.View]
        CHANGES: _ClassVar[WatchRequest.View]
        BLIND: _ClassVar[WatchRequest.View]
    WHOLE: WatchRequest.View
    CHANGES: WatchRequest.View
    BLIND: WatchRequest.View
    STEPPED_FIELD_NUMBER: _ClassVar[int]
    PERCEPTS_FIELD_NUMBER: _ClassVar[int]
    TRACES_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    INPUTS_FIELD_NUMBER: _ClassVar[int]
    FACTS_FIELD_NUMBER: _ClassVar[int]
    DEEDS_FIELD_NUMBER: _ClassVar[int]
    BY_SECOND_FIELD_NUMBER: _ClassVar[int]
    stepped: bool
    percepts: _containers.RepeatedScalarFieldContainer[str]
    traces: bool
    view: WatchRequest.View
    inputs: bool
    facts: bool
    deeds: bool
    by_second: bool
    def __init__(self, stepped: bool = ..., percepts: _Optional[_Iterable[str]] = ..., traces: bool = ..., view: _Optional[_Union[WatchRequest.View, str]] = ..., inputs: bool = ..., facts: bool = ..., deeds: bool = ..., by_second: bool = ...) -> None: ...

class Scene(_message.Message):
    __slots__ = ("loop", "units", "changes", "acts", "refusals", "messages", "posts", "reports", "outcome", "traces", "inputs", "cheats", "died", "deeds", "earlier", "post_mortem", "terrain", "moves", "gone", "sight", "labels", "figures", "entities", "deleted", "blackboard", "facts")
    class Unit(_message.Message):
        __slots__ = ("id", "type", "side", "x", "y", "radius", "vitality", "progress", "visible", "order", "group", "footprint", "flying", "health", "health_max", "shield", "energy", "contents", "target", "target_x", "target_y", "queue", "queue_progress")
        ID_FIELD_NUMBER: _ClassVar[int]
        TYPE_FIELD_NUMBER: _ClassVar[int]
        SIDE_FIELD_NUMBER: _ClassVar[int]
        X_FIELD_NUMBER: _ClassVar[int]
        Y_FIELD_NUMBER: _ClassVar[int]
        RADIUS_FIELD_NUMBER: _ClassVar[int]
        VITALITY_FIELD_NUMBER: _ClassVar[int]
        PROGRESS_FIELD_NUMBER: _ClassVar[int]
        VISIBLE_FIELD_NUMBER: _ClassVar[int]
        ORDER_FIELD_NUMBER: _ClassVar[int]
        GROUP_FIELD_NUMBER: _ClassVar[int]
        FOOTPRINT_FIELD_NUMBER: _ClassVar[int]
        FLYING_FIELD_NUMBER: _ClassVar[int]
        HEALTH_FIELD_NUMBER: _ClassVar[int]
        HEALTH_MAX_FIELD_NUMBER: _ClassVar[int]
        SHIELD_FIELD_NUMBER: _ClassVar[int]
        ENERGY_FIELD_NUMBER: _ClassVar[int]
        CONTENTS_FIELD_NUMBER: _ClassVar[int]
        TARGET_FIELD_NUMBER: _ClassVar[int]
        TARGET_X_FIELD_NUMBER: _ClassVar[int]
        TARGET_Y_FIELD_NUMBER: _ClassVar[int]
        QUEUE_FIELD_NUMBER: _ClassVar[int]
        QUEUE_PROGRESS_FIELD_NUMBER: _ClassVar[int]
        id: int
        type: str
        side: str
        x: float
        y: float
        radius: float
        vitality: float
        progress: float
        visible: bool
        order: str
        group: str
        footprint: int
        flying: bool
        health: int
        health_max: int
        shield: int
        energy: int
        contents: int
        target: int
        target_x: float
        target_y: float
        queue: _containers.RepeatedScalarFieldContainer[str]
        queue_progress: float
        def __init__(self, id: _Optional[int] = ..., type: _Optional[str] = ..., side: _Optional[str] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., radius: _Optional[float] = ..., vitality: _Optional[float] = ..., progress: _Optional[float] = ..., visible: bool = ..., order: _Optional[str] = ..., group: _Optional[str] = ..., footprint: _Optional[int] = ..., flying: bool = ..., health: _Optional[int] = ..., health_max: _Optional[int] = ..., shield: _Optional[int] = ..., energy: _Optional[int] = ..., contents: _Optional[int] = ..., target: _Optional[int] = ..., target_x: _Optional[float] = ..., target_y: _Optional[float] = ..., queue: _Optional[_Iterable[str]] = ..., queue_progress: _Optional[float] = ...) -> None: ...
    class Label(_message.Message):
        __slots__ = ("text", "id", "x", "y")
        TEXT_FIELD_NUMBER: _ClassVar[int]
        ID_FIELD_NUMBER: _ClassVar[int]
        X_FIELD_NUMBER: _ClassVar[int]
        Y_FIELD_NUMBER: _ClassVar[int]
        text: str
        id: int
        x: int
        y: int
        def __init__(self, text: _Optional[str] = ..., id: _Optional[int] = ..., x: _Optional[int] = ..., y: _Optional[int] = ...) -> None: ...
    class Labels(_message.Message):
        __slots__ = ("all",)
        ALL_FIELD_NUMBER: _ClassVar[int]
        all: _containers.RepeatedCompositeFieldContainer[Scene.Label]
        def __init__(self, all: _Optional[_Iterable[_Union[Scene.Label, _Mapping]]] = ...) -> None: ...
    class Figures(_message.Message):
        __slots__ = ("minerals", "gas", "supply", "supply_cap", "mineral_income", "gas_income", "workers", "army", "supply_blocked", "idle_workers", "production", "idle_production", "army_value", "enemy_army_value", "lost_value", "killed_value")
        MINERALS_FIELD_NUMBER: _ClassVar[int]
        GAS_FIELD_NUMBER: _ClassVar[int]
        SUPPLY_FIELD_NUMBER: _ClassVar[int]
        SUPPLY_CAP_FIELD_NUMBER: _ClassVar[int]
        MINERAL_INCOME_FIELD_NUMBER: _ClassVar[int]
        GAS_INCOME_FIELD_NUMBER: _ClassVar[int]
        WORKERS_FIELD_NUMBER: _ClassVar[int]
        ARMY_FIELD_NUMBER: _ClassVar[int]
        SUPPLY_BLOCKED_FIELD_NUMBER: _ClassVar[int]
        IDLE_WORKERS_FIELD_NUMBER: _ClassVar[int]
        PRODUCTION_FIELD_NUMBER: _ClassVar[int]
        IDLE_PRODUCTION_FIELD_NUMBER: _ClassVar[int]
        ARMY_VALUE_FIELD_NUMBER: _ClassVar[int]
        ENEMY_ARMY_VALUE_FIELD_NUMBER: _ClassVar[int]
        LOST_VALUE_FIELD_NUMBER: _ClassVar[int]
        KILLED_VALUE_FIELD_NUMBER: _ClassVar[int]
        minerals: int
        gas: int
        supply: int
        supply_cap: int
        mineral_income: int
        gas_income: int
        workers: int
        army: int
        supply_blocked: bool
        idle_workers: int
        production: int
        idle_production: int
        army_value: int
        enemy_army_value: int
        lost_value: int
        killed_value: int
        def __init__(self, minerals: _Optional[int] = ..., gas: _Optional[int] = ..., supply: _Optional[int] = ..., supply_cap: _Optional[int] = ..., mineral_income: _Optional[int] = ..., gas_income: _Optional[int] = ..., workers: _Optional[int] = ..., army: _Optional[int] = ..., supply_blocked: bool = ..., idle_workers: _Optional[int] = ..., production: _Optional[int] = ..., idle_production: _Optional[int] = ..., army_value: _Optional[int] = ..., enemy_army_value: _Optional[int] = ..., lost_value: _Optional[int] = ..., killed_value: _Optional[int] = ...) -> None: ...
    class FactsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _minds_pb2.Mind.Base
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_minds_pb2.Mind.Base, _Mapping]] = ...) -> None: ...
    LOOP_FIELD_NUMBER: _ClassVar[int]
    UNITS_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    ACTS_FIELD_NUMBER: _ClassVar[int]
    REFUSALS_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    POSTS_FIELD_NUMBER: _ClassVar[int]
    REPORTS_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    TRACES_FIELD_NUMBER: _ClassVar[int]
    INPUTS_FIELD_NUMBER: _ClassVar[int]
    CHEATS_FIELD_NUMBER: _ClassVar[int]
    DIED_FIELD_NUMBER: _ClassVar[int]
    DEEDS_FIELD_NUMBER: _ClassVar[int]
    EARLIER_FIELD_NUMBER: _ClassVar[int]
    POST_MORTEM_FIELD_NUMBER: _ClassVar[int]
    TERRAIN_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    GONE_FIELD_NUMBER: _ClassVar[int]
    SIGHT_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    FIGURES_FIELD_NUMBER: _ClassVar[int]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    BLACKBOARD_FIELD_NUMBER: _ClassVar[int]
    FACTS_FIELD_NUMBER: _ClassVar[int]
    loop: int
    units: _containers.RepeatedCompositeFieldContainer[Scene.Unit]
    changes: Changes
    acts: _containers.RepeatedCompositeFieldContainer[Act]
    refusals: _containers.RepeatedCompositeFieldContainer[Refusal]
    messages: _containers.RepeatedCompositeFieldContainer[Message]
    posts: _containers.RepeatedCompositeFieldContainer[Post]
    reports: _containers.RepeatedCompositeFieldContainer[Report]
    outcome: Outcome
    traces: _containers.RepeatedCompositeFieldContainer[_minds_pb2.Trace]
    inputs: Inputs
    cheats: _containers.RepeatedScalarFieldContainer[str]
    died: _containers.RepeatedScalarFieldContainer[int]
    deeds: _containers.RepeatedCompositeFieldContainer[Deed]
    earlier: _containers.RepeatedCompositeFieldContainer[Scene]
    post_mortem: str
    terrain: Terrain
    moves: _containers.RepeatedScalarFieldContainer[float]
    gone: _containers.RepeatedScalarFieldContainer[int]
    sight: bytes
    labels: Scene.Labels
    figures: Scene.Figures
    entities: _containers.RepeatedCompositeFieldContainer[Entity]
    deleted: _containers.RepeatedScalarFieldContainer[int]
    blackboard: _containers.RepeatedCompositeFieldContainer[Post]
    facts: _containers.MessageMap[str, _minds_pb2.Mind.Base]
    def __init__(self, loop: _Optional[int] = ..., units: _Optional[_Iterable[_Union[Scene.Unit, _Mapping]]] = ..., changes: _Optional[_Union[Changes, _Mapping]] = ..., acts: _Optional[_Iterable[_Union[Act, _Mapping]]] = ..., refusals: _Optional[_Iterable[_Union[Refusal, _Mapping]]] = ..., messages: _Optional[_Iterable[_Union[Message, _Mapping]]] = ..., posts: _Optional[_Iterable[_Union[Post, _Mapping]]] = ..., reports: _Optional[_Iterable[_Union[Report, _Mapping]]] = ..., outcome: _Optional[_Union[Outcome, str]] = ..., traces: _Optional[_Iterable[_Union[_minds_pb2.Trace, _Mapping]]] = ..., inputs: _Optional[_Union[Inputs, _Mapping]] = ..., cheats: _Optional[_Iterable[str]] = ..., died: _Optional[_Iterable[int]] = ..., deeds: _Optional[_Iterable[_Union[Deed, _Mapping]]] = ..., earlier: _Optional[_Iterable[_Union[Scene, _Mapping]]] = ..., post_mortem: _Optional[str] = ..., terrain: _Optional[_Union[Terrain, _Mapping]] = ..., moves: _Optional[_Iterable[float]] = ..., gone: _Optional[_Iterable[int]] = ..., sight: _Optional[bytes] = ..., labels: _Optional[_Union[Scene.Labels, _Mapping]] = ..., figures: _Optional[_Union[Scene.Figures, _Mapping]] = ..., entities: _Optional[_Iterable[_Union[Entity, _Mapping]]] = ..., deleted: _Optional[_Iterable[int]] = ..., blackboard: _Optional[_Iterable[_Union[Post, _Mapping]]] = ..., facts: _Optional[_Mapping[str, _minds_pb2.Mind.Base]] = ...) -> None: ...

class Deed(_message.Message):
    __slots__ = ("loop", "host", "entities", "action")
    LOOP_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    loop: int
    host: str
    entities: _containers.RepeatedScalarFieldContainer[int]
    action: _actions_pb2.Action
    def __init__(self, loop: _Optional[int] = ..., host: _Optional[str] = ..., entities: _Optional[_Iterable[int]] = ..., action: _Optional[_Union[_actions_pb2.Action, _Mapping]] = ...) -> None: ...

class Terrain(_message.Message):
    __slots__ = ("name", "width", "height", "elevation", "ground", "region", "regions", "bases", "chokepoints", "start")
    class Place(_message.Message):
        __slots__ = ("id", "x", "y", "x2", "y2")
        ID_FIELD_NUMBER: _ClassVar[int]
        X_FIELD_NUMBER: _ClassVar[int]
        Y_FIELD_NUMBER: _ClassVar[int]
        X2_FIELD_NUMBER: _ClassVar[int]
        Y2_FIELD_NUMBER: _ClassVar[int]
        id: int
        x: float
        y: float
        x2: float
        y2: float
        def __init__(self, id: _Optional[int] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., x2: _Optional[float] = ..., y2: _Optional[float] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    ELEVATION_FIELD_NUMBER: _ClassVar[int]
    GROUND_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    REGIONS_FIELD_NUMBER: _ClassVar[int]
    BASES_FIELD_NUMBER: _ClassVar[int]
    CHOKEPOINTS_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    name: str
    width: int
    height: int
    elevation: bytes
    ground: bytes
    region: bytes
    regions: _containers.RepeatedCompositeFieldContainer[Terrain.Place]
    bases: _containers.RepeatedCompositeFieldContainer[Terrain.Place]
    chokepoints: _containers.RepeatedCompositeFieldContainer[Terrain.Place]
    start: Terrain.Place
    def __init__(self, name: _Optional[str] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., elevation: _Optional[bytes] = ..., ground: _Optional[bytes] = ..., region: _Optional[bytes] = ..., regions: _Optional[_Iterable[_Union[Terrain.Place, _Mapping]]] = ..., bases: _Optional[_Iterable[_Union[Terrain.Place, _Mapping]]] = ..., chokepoints: _Optional[_Iterable[_Union[Terrain.Place, _Mapping]]] = ..., start: _Optional[_Union[Terrain.Place, _Mapping]] = ...) -> None: ...

class Inputs(_message.Message):
    __slots__ = ("turns", "cheats", "requests", "digest", "checksum", "withheld")
    class Turn(_message.Message):
        __slots__ = ("reply", "early", "person")
        REPLY_FIELD_NUMBER: _ClassVar[int]
        EARLY_FIELD_NUMBER: _ClassVar[int]
        PERSON_FIELD_NUMBER: _ClassVar[int]
        reply: Reply
        early: bool
        person: bool
        def __init__(self, reply: _Optional[_Union[Reply, _Mapping]] = ..., early: bool = ..., person: bool = ...) -> None: ...
    TURNS_FIELD_NUMBER: _ClassVar[int]
    CHEATS_FIELD_NUMBER: _ClassVar[int]
    REQUESTS_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    CHECKSUM_FIELD_NUMBER: _ClassVar[int]
    WITHHELD_FIELD_NUMBER: _ClassVar[int]
    turns: _containers.RepeatedCompositeFieldContainer[Inputs.Turn]
    cheats: _containers.RepeatedScalarFieldContainer[str]
    requests: _containers.RepeatedScalarFieldContainer[bytes]
    digest: str
    checksum: int
    withheld: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, turns: _Optional[_Iterable[_Union[Inputs.Turn, _Mapping]]] = ..., cheats: _Optional[_Iterable[str]] = ..., requests: _Optional[_Iterable[bytes]] = ..., digest: _Optional[str] = ..., checksum: _Optional[int] = ..., withheld: _Optional[_Iterable[int]] = ...) -> None: ...
