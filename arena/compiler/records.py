"""Records and constants, which Python and compiled code both understand."""

import ctypes
import mmap
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Generic,
    Protocol,
    TypeVar,
    get_args,
    get_origin,
    overload,
)

import numpy as np

T = TypeVar("T", covariant=True)

Byte = Annotated[int, np.uint8]
Short = Annotated[int, np.int16]
Int = Annotated[int, np.int32]
Single = Annotated[float, np.float32]


class Array(Protocol, Generic[T]):
    """A field of fixed shape, declared as `Annotated[Array[float], rows, columns]`."""

    @overload
    def __getitem__(self, index: slice | tuple[int, slice]) -> "Array[T]": ...  # pyright: ignore[reportOverlappingOverload]
    @overload
    def __getitem__(self, index: int | tuple[int, ...]) -> T: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...
    def __iter__(self) -> Iterator[T]: ...
    def __len__(self) -> int: ...


class Record:
    """A block of memory, laid out by a subclass's annotations. It begins as zeros.

    To Python, a field that is an array is a NumPy array.
    """

    dtype: ClassVar[np.dtype]
    memory: np.ndarray
    _fields: dict[str, np.ndarray]

    def __init_subclass__(cls) -> None:
        fields = [(name, _dtype(hint)) for name, hint in cls.__annotations__.items()]
        cls.dtype = np.dtype(fields, align=True)

    def __init__(self, memory: np.ndarray | None = None) -> None:
        memory = self.zeros(1).reshape(()) if memory is None else memory
        vars(self).update(memory=memory, _fields={})
        vars(self)["_as_parameter_"] = ctypes.c_void_p(memory.ctypes.data)

    @classmethod
    def zeros(cls, count: int) -> np.ndarray:
        """NumPy's own would ask for huge pages, which turn each byte that is touched into 2 MB."""
        pages = mmap.mmap(-1, count * cls.dtype.itemsize, access=mmap.ACCESS_COPY)
        return np.frombuffer(pages, cls.dtype)

    def field(self, name: str) -> np.ndarray:
        if name not in self._fields:
            self._fields[name] = self.memory[name]
        return self._fields[name]

    def _get(self, name: str) -> Any:
        if name not in type(self).__annotations__:
            raise AttributeError(name)
        field = self.field(name)
        if not field.dtype.names:
            return field if field.shape else field.item()
        hint = type(self).__annotations__[name]
        vars(self)[name] = field.view(np.recarray) if field.shape else hint(field)
        return vars(self)[name]

    def _set(self, name: str, value: Any) -> None:
        self.field(name)[...] = value

    # Hidden from the type checker, which should know only the declared fields.
    vars().update(__getattr__=_get, __setattr__=_set)


def constants(values: Iterable[tuple[str, int]]) -> Any:
    """Numba takes a module's attributes as constants."""
    module = ModuleType("constants")
    vars(module).update(values)
    return module


def _dtype(hint: Any) -> np.dtype:
    if get_origin(hint) is not Annotated:
        return np.dtype(hint)
    inner, *details = get_args(hint)
    if get_origin(inner) is Array:
        (item,) = get_args(inner)  # numba takes no arrays of bool in a record
        return np.dtype((_dtype(Byte if item is bool else item), tuple(details)))
    return np.dtype(details[0])
