"""Mistakes that only the whole bot shows: messages that nobody gets, actions that nobody can do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...ontology.names import GROUPS, ability_atoms, respell
from ...ontology.techtree import shipped_tech_tree
from ..bots.bot import Bot
from ..bots.mistakes import Mistake, Source, did_you_mean
from .error_messages import unquoted


class Mention(NamedTuple):
    """An `address`, a `channel` or a `request` that stands in a program's text."""

    kind: str
    subjects: tuple[str, ...]
    program: Source
    source: Source  # the program, or a file that it includes
    line: int


def unheard_messages(mentions: Sequence[Mention], entity_types: Sequence[str]) -> Iterator[Mistake]:
    channels = {mention.subjects[0] for mention in mentions if mention.kind == "channel"}
    any_channel = any(map(_is_variable, channels))
    kinds = [*entity_types, *GROUPS, "all"]
    for kind, (to, *_), _, source, line in mentions:
        if kind != "address" or to in channels or unquoted(to) in kinds:
            continue
        misspelt = respell(unquoted(to), kinds) is not None
        if misspelt or not any_channel:
            otherwise = f"give its receivers the rule init :- subscribe({to})."
            remedy = did_you_mean(unquoted(to), [*channels, *kinds], otherwise)
            message = f"nobody in this bot receives what is sent to {to}"
            yield Mistake(message, remedy, source, line, is_warning=not misspelt)


def impossible_requests(mentions: Sequence[Mention], bot: Bot) -> Iterator[Mistake]:
    """An included file may serve other programs too, so only a program's own text is judged."""
    for kind, subjects, program, source, line in mentions:
        if kind != "request" or source != program or subjects[0] not in ability_atoms():
            continue
        verb, product = subjects[0], unquoted(subjects[1])
        keys = [key for key, each in bot.programs.items() if each == program]
        runners = {member[0] for key in keys for member in bot.members(key)}
        able = sorted(_able_types(verb, "" if _is_variable(product) else product))
        if able and runners.isdisjoint(able):
            what = f"{verb}({product})" if product else verb
            remedy = f"it belongs in the program of {' or '.join(able[:3])}"
            yield Mistake(f"no {' or '.join(keys)} can {what}", remedy, source, line, True)


def _able_types(verb: str, product: str) -> set[str]:
    tree = shipped_tech_tree()
    able = {
        unit.atom
        for unit in tree.units.values()
        for link in unit.abilities
        for offer in tree.requests(tree.abilities[link], unit)
        if offer[0] == verb and product in ("", offer[1])
    }
    by_larva = {"hatchery", "lair", "hive"} if verb == "train" and "larva" in able else set()
    return able | by_larva


def _is_variable(text: str) -> bool:
    return text[:1] == "_" or text[:1].isupper()
