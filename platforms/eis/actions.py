"""A platform's actions, as those of the contract."""

import math
from typing import Any

from ...ontology.names import suggestion
from ...proto import environment_pb2 as pb
from ...proto.terms import ACTIONS, ActionTerm, Argument
from .dialect import Dialect, Unsupported

_BY_FUNCTOR = {(action.name, len(action.arguments)): action for action in ACTIONS.values()}
_LARGEST = 2**31 - 1


def add_acts(reply: pb.Reply, acts: list[Any], dialect: Dialect) -> None:
    """Each of `acts` is an entity's id and a term that has passed `action_of`."""
    packed: list[int] = []
    for entity, term in acts:
        action = action_of(term, entity, dialect)
        if action.declaration.packable and not action.queued:
            packed += (entity, action.declaration.number, *action.arguments)
        else:
            reply.acts.add(packed=packed)
            reply.acts.add(entity=entity, actions=[action.message()])
            packed = []
    reply.acts.add(packed=packed)


def action_of(term: Any, entity: int, dialect: Dialect) -> ActionTerm:
    """Raises Unsupported. Its numbers matter only in whether they are small and whole."""
    name, values = _parts(term)
    if queued := name == "queued" and len(values) == 1:
        name, values = _parts(values[0])
    if not (declaration := _BY_FUNCTOR.get((name, len(values)))):
        close = suggestion(name, {each for each, _ in _BY_FUNCTOR})
        others = " or ".join(f"{each}/{arity}" for each, arity in _BY_FUNCTOR if each == close)
        raise Unsupported("there is no such action" + f"; did you mean {others}?" * bool(others))
    arguments = [
        _value(argument, value, name, entity, dialect)
        for argument, value in zip(declaration.arguments, values, strict=True)
    ]
    return ActionTerm(declaration, tuple(arguments), queued)


def _value(argument: Argument, value: Any, verb: str, entity: int, dialect: Dialect) -> Any:
    sort, kind = argument.sort, type(value)
    if sort in ("cell", "integer"):
        if kind is int and -_LARGEST - 1 <= value <= _LARGEST:
            return value
        if sort == "cell" and kind in (int, float) and math.isfinite(value):
            return max(-_LARGEST, min(_LARGEST, math.floor(value)))
        raise Unsupported(
            f"its {argument.name} must be {'a number' if sort == 'cell' else 'an id'}"
        )
    if sort == "text":
        return _text(value)
    if nested := argument.nested:
        name, values = _parts(value)
        if (name, len(values)) != (nested.name, len(nested.arguments)):
            raise Unsupported(f"its last argument must be a {nested}")
        pairs = zip(nested.arguments, values, strict=True)
        return tuple(_value(inner, each, verb, entity, dialect) for inner, each in pairs)
    if kind is not str:
        raise Unsupported(f"its {argument.name} must be an identifier")
    return dialect.atom(verb, sort, _text(value), entity)


def _parts(term: Any) -> tuple[str, list[Any]]:
    return next(iter(term.items())) if type(term) is dict else (_text(term), [])


def _text(term: Any) -> str:
    if isinstance(term, dict):
        name, values = _parts(term)
        return f"{name}({_text(values)[1:-1]})" if values else name
    if isinstance(term, list):
        return f"[{','.join(map(_text, term))}]"
    return str(term).encode(errors="replace").decode()  # Java allows half of a surrogate pair
