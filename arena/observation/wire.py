"""Writing protobuf messages. Building them field by field in Python costs far more than a step."""

from typing import Any

import numpy as np
from google.protobuf.message import Message
from google.protobuf.wrappers_pb2 import BytesValue

from ..compiler.functions import compiled
from ..compiler.records import constants
from ..state.world import Output, World

_VARINT, _NESTED, _FLOAT = 0, 2, 5
_SIZE_BYTES = 4  # a size is padded, so that it can be filled in afterwards


def fields_of(message: type[Message]) -> Any:
    """Their numbers, by name."""
    return constants((field.name, field.number) for field in message.DESCRIPTOR.fields)


def written(world: World) -> bytes:
    output = world.scratch.output
    return output.field("data")[: output.field("size")].tobytes()


def nested(field: int, message: bytes) -> bytes:
    """A serialized message as a field, below 16, of another."""
    sized = BytesValue(value=message).SerializeToString()[1:]
    return bytes([field << 3 | _NESTED]) + sized


@compiled
def put_byte(out: Output, byte: int) -> None:
    out.data[out.size] = byte
    out.size += 1


@compiled
def _put_varint(out: Output, value: int) -> None:
    for _ in range(9):
        if 0 <= value < 128:
            break
        put_byte(out, value | 128)
        value = value >> 7 & (1 << 57) - 1  # a tag may have all 64 bits
    put_byte(out, value)


@compiled
def put_int(out: Output, field: int, value: int) -> None:
    _put_varint(out, field << 3 | _VARINT)
    _put_varint(out, value)


@compiled
def put_float(out: Output, field: int, value: float) -> None:
    _put_varint(out, field << 3 | _FLOAT)
    bits = int(np.float32(value).view(np.uint32))
    for shift in 0, 8, 16, 24:
        put_byte(out, bits >> shift)


@compiled
def begin(out: Output, field: int) -> int:
    """Of a nested message or of bytes. Gives what `end` needs."""
    _put_varint(out, field << 3 | _NESTED)
    out.size += _SIZE_BYTES
    return out.size


@compiled
def end(out: Output, start: int) -> None:
    size = out.size - start
    for index in range(_SIZE_BYTES):
        more = 128 if index < _SIZE_BYTES - 1 else 0
        out.data[start - _SIZE_BYTES + index] = size >> 7 * index & 127 | more


@compiled
def put_point(out: Output, field: int, point: complex) -> None:
    start = begin(out, field)
    put_float(out, 1, point.real)
    put_float(out, 2, point.imag)
    end(out, start)
