"""Follows auctions by the messages that prolog/bidding.pl and prolog/bidder.pl send."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

PREFIX = "auction("
_OUTCOMES = {"acted": "under way", "done": "done", "failed": "failed"}
_ESCAPE = r"\\[x\d][\da-fA-F]*\\|\\."  # a character's code ends in a second backslash
_TOKENS = re.compile(rf"""'(?:{_ESCAPE}|[^'\\])*+'|"(?:{_ESCAPE}|[^"\\])*+"|[][(){{}},]""")

News = dict[str, Any]


@dataclass
class _Round:
    number: int
    auctioneer: int
    bidders: set[int] = field(default_factory=set)


class Auctions:
    """Give it each message of a game in turn. Rounds of bidding are numbered from 0."""

    def __init__(self) -> None:
        # By a ticket's origin and number. A task that is delegated has several rounds.
        self._rounds: dict[tuple[str, str], list[_Round]] = defaultdict(list)
        self._count = 0

    def hear(self, sender: int, to: int | str, text: str) -> list[News]:
        """Each piece names its `round`, and has its `auctioneer` and `task`, a `bidder` and a
        `value`, its `winner`, or its `outcome`. A bot's own look-alike message gives none.
        """
        if not text.startswith(PREFIX) or len(envelope := _parts(text)) != 2:
            return []
        match _parts(envelope[1]):
            case ["news", number, news] if news in _OUTCOMES:
                rounds = self._rounds[str(to), number]
                return [{"round": each.number, "outcome": _OUTCOMES[news]} for each in rounds]
            case [kind, ticket, *details]:
                match _parts(ticket):
                    case ["ticket", origin, number, task, _]:
                        rounds = self._rounds[origin, number]
                        return self._on_ticket(kind, details, rounds, task, sender, to)
        return []

    def _on_ticket(
        self,
        kind: str,
        details: list[str],
        rounds: list[_Round],
        task: str,
        sender: int,
        to: int | str,
    ) -> list[News]:
        match kind, details:
            case "call", []:
                rounds.append(_Round(self._count, sender))
                self._count += 1
                return [{"round": rounds[-1].number, "auctioneer": sender, "task": task}]
            case "bid", [bid] if (value := _number(bid)) is not None:
                for each in reversed(rounds):
                    if each.auctioneer == to:
                        each.bidders.add(sender)
                        return [{"round": each.number, "bidder": sender, "value": value}]
            case "award", [_, _]:
                for each in reversed(rounds):
                    if to in each.bidders:
                        return [{"round": each.number, "winner": to}]
        return []


def _parts(term: str) -> list[str]:
    """The name and the arguments of a term as Prolog writes it, each as text."""
    name, _, rest = term.partition("(")
    found, depth, start = [name], 1, 0
    for token in _TOKENS.finditer(rest):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth == 0 or (depth == 1 and token[0] == ","):
            found.append(rest[start : token.start()].strip())
            start = token.end()
        if depth == 0:
            break
    return found


def _number(text: str) -> float | None:
    """Prolog writes a rational as 1r3, and infinity as inf or 1.0Inf."""
    try:
        if "r" in text:
            return float(Fraction(text.replace("r", "/")))
        return float(text.replace("1.0Inf", "inf"))
    except (ValueError, ArithmeticError):
        return None
