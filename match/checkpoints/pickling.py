"""Saves all that some objects of one process hold, and gives it to their like in another.

Nothing lists what is saved. An object lists in `unsaved` what is not: its links to its process.
"""

import copy
import functools
import io
import itertools
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pkgutil import resolve_name
from types import FunctionType, MethodType
from typing import Any

import cloudpickle
from google.protobuf import descriptor_pool
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from ...ontology.techtree import shipped_tech_tree
from . import Unusable

_PACKAGE = __name__.partition(".")[0]
_CACHE = type(functools.cache(len))
Reduction = tuple[Callable[..., object], tuple[object, ...]]


class State:
    """`parts` are saved, and loaded in place. They and the `given` objects go by their names."""

    def __init__(self, parts: Mapping[str, object], given: Mapping[str, object] = {}) -> None:
        self._parts = parts
        links = {
            f"{name}.{attribute}": getattr(part, attribute, None)
            for name, part in parts.items()
            for attribute in _unsaved(part)
        }
        self._named = {**links, **given, **parts}

    def save(self) -> bytes:
        """Raises Unusable."""
        attributes = {
            name: {key: value for key, value in vars(part).items() if key not in _unsaved(part)}
            for name, part in self._parts.items()
        }
        known: dict[int, Reduction] = dict(_constants())
        known |= {id(each): (_named, (name,)) for name, each in self._named.items()}
        try:
            _Pickler(file := io.BytesIO(), known).dump(attributes)
        except (pickle.PicklingError, TypeError) as error:  # which must not cost the game
            raise Unusable(f"its state cannot be saved ({error})") from None
        return file.getvalue()

    def read(self, saved: bytes) -> dict[str, Any]:
        """Copies of the parts as they were. `saved` must be trusted, since it is run as code."""
        parts = {}
        for name, attributes in _Unpickler(saved, self._named).load().items():
            vars(parts.setdefault(name, copy.copy(self._parts[name]))).update(attributes)
        return parts

    def restore(self, then: Mapping[str, object], names: Iterable[str]) -> None:
        """Makes these parts as `read` has given them."""
        for name in names:
            vars(self._parts[name]).update(vars(then[name]))


def _unsaved(part: object) -> tuple[str, ...]:
    return getattr(part, "unsaved", ())


class _Pickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, known: Mapping[int, Reduction]) -> None:
        super().__init__(file)
        self._known = known

    def reducer_override(self, obj: Any) -> Any:
        """Pickle asks this of all but numbers, texts and plain containers."""
        if reduction := self._known.get(id(obj)):
            return reduction
        if isinstance(obj, Message):
            return _message, (obj.DESCRIPTOR.full_name, obj.SerializePartialToString())
        if type(obj).__name__ == "ndarray":
            return _as_view(obj)
        if isinstance(obj, itertools.count):  # which Python 3.14 does not pickle
            return itertools.count, (int(repr(obj)[len("count(") : -1]),)
        if isinstance(obj, _CACHE) and isinstance(obj.__wrapped__, MethodType):
            return functools.cache, (obj.__wrapped__,)
        if isinstance(obj, FunctionType) and "<" not in obj.__qualname__:
            path = f"{obj.__module__}:{obj.__qualname__}.__wrapped__"
            with suppress(AttributeError, ImportError):
                if resolve_name(path) is obj:  # a decorated function, as the key of a cache
                    return resolve_name, (path,)
        return super().reducer_override(obj)


class _Unpickler(pickle.Unpickler):
    def __init__(self, saved: bytes, named: Mapping[str, object]) -> None:
        super().__init__(io.BytesIO(saved))
        self._named = named

    def find_class(self, module: str, name: str, /) -> Any:
        found = super().find_class(module, name)
        # An edited bot may lack something that the old one had.
        return self._named.get if found is _named else found


def _named(name: str) -> object:
    raise AssertionError("only an _Unpickler knows the names")


def _message(name: str, content: bytes) -> Message:
    descriptor = descriptor_pool.Default().FindMessageTypeByName(name)
    return GetMessageClass(descriptor).FromString(content)


def _as_view(array: Any) -> Any:
    """Pickle would make a copy of a view, which writes to its base would then miss."""
    base = array.base
    if type(base) is not type(array) or base.dtype.hasobject or not base.flags.c_contiguous:
        return NotImplemented
    offset = array.ctypes.data - base.ctypes.data if array.size else 0
    return type(array), (array.shape, array.dtype, base, offset, array.strides)


def _constants() -> Iterator[tuple[int, Reduction]]:
    """What code may tell by identity: the objects that modules hold, and the shipped tech tree."""
    for name, module in [*sys.modules.items()]:
        for attribute, value in vars(module).items() if name.startswith(f"{_PACKAGE}.") else ():
            if attribute.isupper():
                yield id(value), (resolve_name, (f"{name}:{attribute}",))
                for key, each in value.items() if type(value) is dict else ():
                    if isinstance(key, str):
                        yield id(each), (_entry, (f"{name}:{attribute}", key))
    for kind in ("units", "upgrades", "abilities"):
        for name, each in getattr(shipped_tech_tree(), kind).items():
            yield id(each), (_shipped, (kind, name))


def _entry(path: str, key: str) -> object:
    return resolve_name(path)[key]


def _shipped(kind: str, name: str) -> object:
    return getattr(shipped_tech_tree(), kind)[name]
