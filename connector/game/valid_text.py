"""Makes the game's text valid.

Its strings may hold any bytes, as when a name is cut inside a character. Protobuf then gives bytes.
"""

from functools import cache
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor

# A long echo of our own actions, and panels that we do not ask for.
_UNREAD = ("SC2APIProtocol.ResponseObservation.actions", "SC2APIProtocol.Observation.ui_data")


def mend_text(message: Any) -> None:
    """Puts U+FFFD in place of whatever is not UTF-8."""
    fields = _text_fields(message.DESCRIPTOR)
    for field, value in message.ListFields():
        if field not in fields:
            continue
        if field.message_type:
            for part in value if field.is_repeated else [value]:
                mend_text(part)
        elif field.is_repeated:
            value[:] = [*map(_valid, value)]
        elif isinstance(value, bytes):
            setattr(message, field.name, _valid(value))


def _valid(text: str | bytes) -> str:
    return text.decode(errors="replace") if isinstance(text, bytes) else text


@cache
def _text_fields(descriptor: Descriptor) -> set[Any]:
    """Those that are text or hold some. The rest, such as all units, is never visited."""
    return {
        field
        for field in descriptor.fields
        if field.full_name not in _UNREAD
        and (
            field.type == FieldDescriptor.TYPE_STRING
            or (field.message_type and _text_fields(field.message_type))
        )
    }
