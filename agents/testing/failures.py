"""Says why a test has failed: what the agent did, by which rules, and why not by the others."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from ...proto.minds_pb2 import Mind
from ..compiler.programs import Programs
from ..debugger.inquiries import insight
from ..runtime.prolog import Record

MOST_RULES = 8  # that have fired
_VERBS = {"does": "did", "sends": "sent", "posts": "posted", "believes": "believes"}
_NOTHING = {"believes": "nothing of the kind"}


def reasons(
    goal: str, records: list[Record], firings: Iterable[Mind.Firing], programs: Programs
) -> list[str]:
    """`records` are those of explaining.pl."""
    if not any(record[0] in ("met", "unmet") for record in records):
        return []
    heads = [line for record in records for line in _what_holds(record, goal)]
    fired = [*dict.fromkeys(_firing(each, programs) for each in firings)][:MOST_RULES]
    answers = groupby((each for each in records if each[0] == "why_not"), lambda each: int(each[1]))
    rules = [_why_not(site, [each[2:] for each in group], programs) for site, group in answers]
    return [*heads, *(fired or ["no rule fired"]), *chain.from_iterable(rules)]


def _what_holds(record: Record, goal: str) -> Iterator[str]:
    match record:
        case ["met", expectation]:
            yield f"{expectation} holds"
        case ["unmet", name, expected, *others]:
            if expected != goal:
                yield f"{expected} does not hold"
            yield f"the agent {_VERBS[name]} {'; '.join(others) or _NOTHING.get(name, 'nothing')}"


def _firing(firing: Mind.Firing, programs: Programs) -> str:
    place = _place(firing.rule, programs)
    if firing.skipped:
        return f"{place} gave {firing.action}, which was skipped: {firing.skipped}"
    doing = f", and chose {firing.action}" if firing.action else ""
    return f"{place} fired{doing}" + f" with {', '.join(firing.bindings)}" * bool(firing.bindings)


def _why_not(site: int, records: list[Record], programs: Programs) -> list[str]:
    """That the rule has fired is shown already, and was with other values."""
    answer = insight([each for each in records if each != ["fired"]], programs)
    if records[0][0] == "holds" and ["fired"] in records:
        answer.lines.append("Another of its solutions came first.")
    first, *others = (line.removesuffix(".") for line in answer.lines)
    if others and others[0].startswith("with "):  # the goal's values
        first += f" {others.pop(0)}"
    place = _place(site, programs, answer.line)
    return [f"why not {place}: {first}", *(f"  {line}" for line in others)]


def _place(site: int, programs: Programs, line: int = 0) -> str:
    source, first = programs.place(site)
    return f"{programs.file_name(source.path)}:{line or first}"
