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
        {
            "file": file,
            "line": line,
            "text": alike[0].text,
            "had_agent": any(rule.had_agent for rule in alike),
            "skipped": sorted({reason for rule in alike for reason in rule.skipped}),
        }
        for (file, line, _), alike in sorted(by_rule.items())
        if not any(rule.fired for rule in alike)
    ]


def failures(reviews: Sequence[Review]) -> list[Figures]:
    """The commonest first."""
    kinds: dict[tuple[str, int, str, str], Figures] = {}
    for each in sorted((f for review in reviews for f in review.failures), key=lambda f: f.loop):
        first = {
            "file": each.file,
            "line": each.line,
            "action": each.action,
            "reason": each.reason,
            "first_at": each.loop,
            "times": 0,
        }
        kinds.setdefault(kind_of(first), first)["times"] += each.times
    return sorted(kinds.values(), key=lambda failure: (-failure["times"], kind_of(failure)))


def kind_of(failure: Figures) -> tuple[str, int, str, str]:
    """An action counts without its ids and places."""
    words = (word for word in re.findall(r"\w+", failure["action"]) if not word.isdecimal())
    return failure["file"], failure["line"], " ".join(words), failure["reason"]
