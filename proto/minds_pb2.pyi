from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Trace(_message.Message):
    __slots__ = ("programs", "minds", "agent_work", "rule_work", "work_frames")
    class AgentWorkEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: int
        def __init__(self, key: _Optional[int] = ..., value: _Optional[int] = ...) -> None: ...
    class RuleWorkEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: int
        def __init__(self, key: _Optional[int] = ..., value: _Optional[int] = ...) -> None: ...
    PROGRAMS_FIELD_NUMBER: _ClassVar[int]
    MINDS_FIELD_NUMBER: _ClassVar[int]
    AGENT_WORK_FIELD_NUMBER: _ClassVar[int]
    RULE_WORK_FIELD_NUMBER: _ClassVar[int]
    WORK_FRAMES_FIELD_NUMBER: _ClassVar[int]
    programs: _containers.RepeatedCompositeFieldContainer[Program]
    minds: _containers.RepeatedCompositeFieldContainer[Mind]
    agent_work: _containers.ScalarMap[int, int]
    rule_work: _containers.ScalarMap[int, int]
    work_frames: int
    def __init__(self, programs: _Optional[_Iterable[_Union[Program, _Mapping]]] = ..., minds: _Optional[_Iterable[_Union[Mind, _Mapping]]] = ..., agent_work: _Optional[_Mapping[int, int]] = ..., rule_work: _Optional[_Mapping[int, int]] = ..., work_frames: _Optional[int] = ...) -> None: ...

class Program(_message.Message):
    __slots__ = ("name", "files", "rules")
    class Rule(_message.Message):
        __slots__ = ("id", "file", "line", "last_line")
        ID_FIELD_NUMBER: _ClassVar[int]
        FILE_FIELD_NUMBER: _ClassVar[int]
        LINE_FIELD_NUMBER: _ClassVar[int]
        LAST_LINE_FIELD_NUMBER: _ClassVar[int]
        id: int
        file: str
        line: int
        last_line: int
        def __init__(self, id: _Optional[int] = ..., file: _Optional[str] = ..., line: _Optional[int] = ..., last_line: _Optional[int] = ...) -> None: ...
    class FilesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    name: str
    files: _containers.ScalarMap[str, str]
    rules: _containers.RepeatedCompositeFieldContainer[Program.Rule]
    def __init__(self, name: _Optional[str] = ..., files: _Optional[_Mapping[str, str]] = ..., rules: _Optional[_Iterable[_Union[Program.Rule, _Mapping]]] = ...) -> None: ...

class Mind(_message.Message):
    __slots__ = ("entity", "program", "bases", "cycle")
    class Base(_message.Message):
        __slots__ = ("deleted", "added")
        DELETED_FIELD_NUMBER: _ClassVar[int]
        ADDED_FIELD_NUMBER: _ClassVar[int]
        deleted: _containers.RepeatedScalarFieldContainer[str]
        added: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, deleted: _Optional[_Iterable[str]] = ..., added: _Optional[_Iterable[str]] = ...) -> None: ...
    class Firing(_message.Message):
        __slots__ = ("rule", "bindings", "action", "skipped")
        RULE_FIELD_NUMBER: _ClassVar[int]
        BINDINGS_FIELD_NUMBER: _ClassVar[int]
        ACTION_FIELD_NUMBER: _ClassVar[int]
        SKIPPED_FIELD_NUMBER: _ClassVar[int]
        rule: int
        bindings: _containers.RepeatedScalarFieldContainer[str]
        action: str
        skipped: str
        def __init__(self, rule: _Optional[int] = ..., bindings: _Optional[_Iterable[str]] = ..., action: _Optional[str] = ..., skipped: _Optional[str] = ...) -> None: ...
    class Cycle(_message.Message):
        __slots__ = ("fired", "error")
        FIRED_FIELD_NUMBER: _ClassVar[int]
        ERROR_FIELD_NUMBER: _ClassVar[int]
        fired: _containers.RepeatedCompositeFieldContainer[Mind.Firing]
        error: Mind.Error
        def __init__(self, fired: _Optional[_Iterable[_Union[Mind.Firing, _Mapping]]] = ..., error: _Optional[_Union[Mind.Error, _Mapping]] = ...) -> None: ...
    class Error(_message.Message):
        __slots__ = ("rule", "text")
        RULE_FIELD_NUMBER: _ClassVar[int]
        TEXT_FIELD_NUMBER: _ClassVar[int]
        rule: int
        text: str
        def __init__(self, rule: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...
    class BasesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Mind.Base
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Mind.Base, _Mapping]] = ...) -> None: ...
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    PROGRAM_FIELD_NUMBER: _ClassVar[int]
    BASES_FIELD_NUMBER: _ClassVar[int]
    CYCLE_FIELD_NUMBER: _ClassVar[int]
    entity: int
    program: str
    bases: _containers.MessageMap[str, Mind.Base]
    cycle: Mind.Cycle
    def __init__(self, entity: _Optional[int] = ..., program: _Optional[str] = ..., bases: _Optional[_Mapping[str, Mind.Base]] = ..., cycle: _Optional[_Union[Mind.Cycle, _Mapping]] = ...) -> None: ...

class Inquiry(_message.Message):
    __slots__ = ("entity", "query", "why_not", "columns")
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    WHY_NOT_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    entity: int
    query: str
    why_not: int
    columns: str
    def __init__(self, entity: _Optional[int] = ..., query: _Optional[str] = ..., why_not: _Optional[int] = ..., columns: _Optional[str] = ...) -> None: ...

class Insight(_message.Message):
    __slots__ = ("lines", "failed", "goal", "line")
    LINES_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedScalarFieldContainer[str]
    failed: bool
    goal: str
    line: int
    def __init__(self, lines: _Optional[_Iterable[str]] = ..., failed: bool = ..., goal: _Optional[str] = ..., line: _Optional[int] = ...) -> None: ...

class Review(_message.Message):
    __slots__ = ("rules", "failures", "unmet_steps")
    class Rule(_message.Message):
        __slots__ = ("id", "file", "line", "text", "had_agent", "fired", "skipped")
        ID_FIELD_NUMBER: _ClassVar[int]
        FILE_FIELD_NUMBER: _ClassVar[int]
        LINE_FIELD_NUMBER: _ClassVar[int]
        TEXT_FIELD_NUMBER: _ClassVar[int]
        HAD_AGENT_FIELD_NUMBER: _ClassVar[int]
        FIRED_FIELD_NUMBER: _ClassVar[int]
        SKIPPED_FIELD_NUMBER: _ClassVar[int]
        id: int
        file: str
        line: int
        text: str
        had_agent: bool
        fired: bool
        skipped: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, id: _Optional[int] = ..., file: _Optional[str] = ..., line: _Optional[int] = ..., text: _Optional[str] = ..., had_agent: bool = ..., fired: bool = ..., skipped: _Optional[_Iterable[str]] = ...) -> None: ...
    class Failure(_message.Message):
        __slots__ = ("file", "line", "action", "reason", "times", "loop")
        FILE_FIELD_NUMBER: _ClassVar[int]
        LINE_FIELD_NUMBER: _ClassVar[int]
        ACTION_FIELD_NUMBER: _ClassVar[int]
        REASON_FIELD_NUMBER: _ClassVar[int]
        TIMES_FIELD_NUMBER: _ClassVar[int]
        LOOP_FIELD_NUMBER: _ClassVar[int]
        file: str
        line: int
        action: str
        reason: str
        times: int
        loop: int
        def __init__(self, file: _Optional[str] = ..., line: _Optional[int] = ..., action: _Optional[str] = ..., reason: _Optional[str] = ..., times: _Optional[int] = ..., loop: _Optional[int] = ...) -> None: ...
    class Step(_message.Message):
        __slots__ = ("supply", "item", "reached")
        SUPPLY_FIELD_NUMBER: _ClassVar[int]
        ITEM_FIELD_NUMBER: _ClassVar[int]
        REACHED_FIELD_NUMBER: _ClassVar[int]
        supply: int
        item: str
        reached: bool
        def __init__(self, supply: _Optional[int] = ..., item: _Optional[str] = ..., reached: bool = ...) -> None: ...
    RULES_FIELD_NUMBER: _ClassVar[int]
    FAILURES_FIELD_NUMBER: _ClassVar[int]
    UNMET_STEPS_FIELD_NUMBER: _ClassVar[int]
    rules: _containers.RepeatedCompositeFieldContainer[Review.Rule]
    failures: _containers.RepeatedCompositeFieldContainer[Review.Failure]
    unmet_steps: _containers.RepeatedCompositeFieldContainer[Review.Step]
    def __init__(self, rules: _Optional[_Iterable[_Union[Review.Rule, _Mapping]]] = ..., failures: _Optional[_Iterable[_Union[Review.Failure, _Mapping]]] = ..., unmet_steps: _Optional[_Iterable[_Union[Review.Step, _Mapping]]] = ...) -> None: ...
