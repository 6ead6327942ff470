"""The one table of what makes an action impossible, which the connector and the Prolog host read.

Each condition is over the fields of the contract's Capability, Readiness and Stock, and `queued`.
The first that holds gives the reason.
"""

import ast
from collections.abc import Iterator

from .environment_pb2 import Capability, Readiness, Stock
from .terms import prolog_atom

_LINE = "action.slot == 'line'"
_FULL = "(unit.queue >= unit.queue_limit or not queued and unit.queue >= unit.lines)"
OBSTACLES = (
    ("absent", "unit.hindrance == 'absent'"),
    ("unpowered", "unit.hindrance == 'unpowered'"),
    ("alreadyDone", "action.verb == 'research' and action.product in stock.researched"),
    ("alreadyDone", "action.verb == 'buildAddon' and unit.attached"),
    ("prerequisite", "lacks(action.needs, stock.unlocked)"),
    ("noAddon", "action.addon != '' and action.addon != unit.addon"),
    ("noLarva", "action.slot == 'larva' and unit.larvae < 1"),
    ("busy", "action.slot == 'allLines' and unit.queue > 0"),
    ("busy", f"{_LINE} and unit.form != 'WarpGate' and {_FULL}"),
    ("noEnergy", "action.energy > unit.energy"),
    ("noMinerals", "action.minerals > 0 and action.minerals > stock.minerals"),
    ("noGas", "action.gas > 0 and action.gas > stock.gas"),
    ("noSupply", "action.supply > 0 and action.supply > stock.total_supply - stock.used_supply"),
    # Last, because the game also withholds a warp-in that the player cannot pay for.
    ("busy", f"{_LINE} and {_FULL}"),
)
_SUBJECTS = {"action": Capability, "unit": Readiness, "stock": Stock}
_OPERATORS = {
    ast.Eq: "==", ast.NotEq: "\\==", ast.Gt: ">", ast.GtE: ">=", ast.Lt: "<", ast.LtE: "=<",
    ast.Add: "+", ast.Sub: "-",
}  # fmt: skip
_FIELDS = {
    f"{subject}.{field.name}": field
    for subject, message in _SUBJECTS.items()
    for field in message.DESCRIPTOR.fields
}
_FLAGS = {"queued", *(name for name, field in _FIELDS.items() if field.type == field.TYPE_BOOL)}
_TESTS = [(reason, compile(condition, reason, "eval")) for reason, condition in OBSTACLES]


def obstacle(action: object, unit: object, stock: object, queued: bool) -> str | None:
    """Each subject has the fields of its message, with a term's values."""
    names = {"action": action, "unit": unit, "stock": stock, "queued": queued, "lacks": lacks}
    return next((reason for reason, test in _TESTS if eval(test, names)), None)


def lacks(needs: tuple[str, ...], unlocked: tuple[str, ...]) -> list[str]:
    return [need for need in needs if need not in unlocked]


def prolog_clauses() -> Iterator[str]:
    """Of obstacle(+Capability, +Readiness, +Stock, +Queued, -Reason)."""
    terms = [
        f"{message.__name__.lower()}"
        f"({','.join(f'_{subject}_{field.name}' for field in message.DESCRIPTOR.fields)})"
        for subject, message in _SUBJECTS.items()
    ]
    for reason, condition in OBSTACLES:
        told = f"{reason}(_lacking)" if "lacks" in condition else reason
        body = _goal(ast.parse(condition, mode="eval").body)
        yield f"(obstacle({','.join(terms)},_queued,{told}) :- {body})"


def _goal(node: ast.expr) -> str:
    match node:
        case ast.BoolOp(operator, parts):
            return f"({(', ' if isinstance(operator, ast.And) else ' ; ').join(map(_goal, parts))})"
        case ast.UnaryOp(ast.Not(), part):
            return f"\\+ {_goal(part)}"
        case ast.Compare(left, [ast.In()], [right]):
            return f"memberchk({_value(left)},{_value(right)})"
        case ast.Compare(left, [operator], [right]):
            return f"{_value(left)} {_OPERATORS[type(operator)]} {_value(right)}"
        case ast.Call(ast.Name("lacks"), [needs, unlocked]):
            return f"lists:subtract({_value(needs)},{_value(unlocked)},[_lacking|_])"
        case ast.Name() | ast.Attribute() if ast.unparse(node) in _FLAGS:
            return f"{_value(node)} == true"
    raise ValueError(f"`{ast.unparse(node)}` would not mean the same in Prolog")


def _value(node: ast.expr) -> str:
    match node:
        case ast.BinOp(left, operator, right):
            return f"({_value(left)} {_OPERATORS[type(operator)]} {_value(right)})"
        case ast.Constant(value):
            return prolog_atom(value) if isinstance(value, str) else str(value)
        case ast.Name() | ast.Attribute() if ast.unparse(node) in {*_FIELDS, *_FLAGS}:
            return "_" + ast.unparse(node).replace(".", "_")
    raise ValueError(f"`{ast.unparse(node)}` is not a field or a constant")
