"""What the hosts' reviews say together, as `--json` has it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ...proto.minds_pb2 import Review
from .figures import Figures


def unfired(reviews: Iterable[Review]) -> list[Figures]:
    """The rules that fired in no host."""
    by_rule: dict[tuple[str, int, int], list[Review.Rule]] = defaultdict(list)
    for review in reviews:
        for rule in review.rules:
            by_rule[rule.file, rule.line, rule.id].append(rule)
    return [
        merged([_fields(rule, "file", "line", "text", "had_agent", "skipped") for rule in alike])
        for _, alike in sorted(by_rule.items())
        if not any(rule.fired for rule in alike)
    ]


def merged(alike: Sequence[Figures]) -> Figures:
    """One unfired rule, from what several hosts or games say of it."""
    return alike[0] | {
        "had_agent": any(rule["had_agent"] for rule in alike),
        "skipped": sorted({reason for rule in alike for reason in rule["skipped"]}),
    }


def unmet_steps(reviews: Iterable[Review]) -> list[Figures]:
    """The items of a build order that were never had, by supply."""
    steps = (step for review in reviews for step in review.unmet_steps)
    by_supply = sorted(steps, key=lambda step: step.supply)
    return [_fields(step, "supply", "item", "reached") for step in by_supply]


def failures(reviews: Iterable[Review]) -> list[Figures]:
    return summed(
        _fields(each, "file", "line", "action", "reason", "times") | {"first_at": each.loop}
        for review in reviews
        for each in review.failures
    )


def summed(failures: Iterable[Figures]) -> list[Figures]:
    """One for each kind, the commonest first."""
    kinds: dict[tuple[object, ...], Figures] = {}
    for each in sorted(failures, key=lambda failure: failure["first_at"]):
        kinds.setdefault(_kind(each), each | {"times": 0})["times"] += each["times"]
    return sorted(kinds.values(), key=lambda failure: (-failure["times"], _kind(failure)))


def _kind(failure: Figures) -> tuple[str, int, str, str]:
    """An action counts without its ids and places."""
    words = (word for word in re.findall(r"\w+", failure["action"]) if not word.isdecimal())
    return failure["file"], failure["line"], " ".join(words), failure["reason"]


def _fields(message: object, *names: str) -> Figures:
    return {name: getattr(message, name) for name in names}
