from google.protobuf import descriptor_pb2 as _descriptor_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from typing import ClassVar as _ClassVar

DESCRIPTOR: _descriptor.FileDescriptor

class Scope(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SCOPE_UNSPECIFIED: _ClassVar[Scope]
    LOCAL: _ClassVar[Scope]
    LOCAL_ON_REQUEST: _ClassVar[Scope]
    GLOBAL: _ClassVar[Scope]

class Sort(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SORT_UNSPECIFIED: _ClassVar[Sort]
    CELL: _ClassVar[Sort]
    UNIT_TYPE: _ClassVar[Sort]
    TYPE_OR_GROUP: _ClassVar[Sort]
    ENTITY_TYPE: _ClassVar[Sort]
    UPGRADE: _ClassVar[Sort]
    ABILITY: _ClassVar[Sort]
    RACE: _ClassVar[Sort]
    TEXT: _ClassVar[Sort]
    PURCHASE: _ClassVar[Sort]
    TRAIT: _ClassVar[Sort]
SCOPE_UNSPECIFIED: Scope
LOCAL: Scope
LOCAL_ON_REQUEST: Scope
GLOBAL: Scope
SORT_UNSPECIFIED: Sort
CELL: Sort
UNIT_TYPE: Sort
TYPE_OR_GROUP: Sort
ENTITY_TYPE: Sort
UPGRADE: Sort
ABILITY: Sort
RACE: Sort
TEXT: Sort
PURCHASE: Sort
TRAIT: Sort
SCOPE_FIELD_NUMBER: _ClassVar[int]
scope: _descriptor.FieldDescriptor
FUNCTOR_FIELD_NUMBER: _ClassVar[int]
functor: _descriptor.FieldDescriptor
KEYED_FIELD_NUMBER: _ClassVar[int]
keyed: _descriptor.FieldDescriptor
EVENT_FIELD_NUMBER: _ClassVar[int]
event: _descriptor.FieldDescriptor
SORT_FIELD_NUMBER: _ClassVar[int]
sort: _descriptor.FieldDescriptor
