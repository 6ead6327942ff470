"""Judges what the programs mention, by who runs them and what the rest of the bot does."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from ....ontology.model import RACES, UNIT_GROUPS
from ....ontology.names import GROUPS, MANAGER, ability_atoms, respell, unit_kinds
from ....ontology.techtree import shipped_tech_tree
from ...bots.bot import Bot
from ...bots.mistakes import Source, did_you_mean
from ..error_messages import how_to_test, unquoted
from ..library_names import offering, reading
from ..vocabulary import Words
from .findings import Finding, Mention
from .races import other_race, race_of


class WholeBot:
    """A file may serve several programs, so each site is judged by all who run it."""

    def __init__(self, bot: Bot, mentions: Sequence[Mention], words: Words) -> None:
        self._bot, self._mentions, self._words = bot, mentions, words
        self._addresses = [*words["entityType"], *GROUPS, "all"]
        self._channels = {each.subjects[0] for each in mentions if each.kind == "channel"}
        self._any_channel = any(map(_is_variable, self._channels))
        self._called = {each.site for each in mentions if each.kind == "called"}
        self._any_race = {each.program for each in mentions if each.kind == "any_race"}
        self._runners = {program: bot.runners(program) for program in {*bot.programs.values()}}
        self._programs: dict[int, set[Source]] = defaultdict(set)
        self._races: dict[str, set[str]] = defaultdict(set)  # by column of a table
        for mention in mentions:
            self._programs[mention.site].add(mention.program)
            if mention.kind == "listed_name":
                self._races[mention.subjects[1]].add(race_of(mention.subjects[0]))

    def findings(self, is_judged: Callable[[int], bool]) -> Iterator[Finding]:
        judges: dict[str, Callable[..., Iterator[Finding]]] = {
            "address": self._unheard,
            "builders": self._all_build,
            "extends": self._extends,
            "hidden": self._hidden,
            "listed_name": self._listed,
            "needs_unit": self._no_unit,
            "own_name": self._foreign,
            "request": self._impossible,
            "supplied": self._misaddressed,
            "uncalled": self._uncalled,
            "whole_list": self._whole_list,
        }
        for site, kind, subjects in dict.fromkeys(each[:3] for each in self._mentions):
            if kind in judges and is_judged(site):
                yield from judges[kind](site, *subjects)

    def _keys(self, site: int) -> str:
        programs = self._bot.programs.items()
        return " or ".join(key for key, program in programs if program in self._programs[site])

    def _entities(self, site: int) -> list[tuple[str, ...]]:
        return [kinds for program in self._programs[site] for kinds in self._runners[program]]

    def _unheard(self, site: int, to: str) -> Iterator[Finding]:
        if to in self._channels:
            return
        if unquoted(to) in self._addresses:
            yield from self._foreign(site, to)
            return
        misspelt = respell(unquoted(to), self._addresses) is not None
        if misspelt or not self._any_channel:
            otherwise = f"give its receivers the rule init :- subscribe({to})."
            remedy = did_you_mean(unquoted(to), [*self._channels, *self._addresses], otherwise)
            message = f"nobody in this bot receives what is sent to {to}"
            yield Finding(site, message, remedy, is_warning=not misspelt)

    def _misaddressed(self, site: int, goal: str, _sites: str, sent_to: str) -> Iterator[Finding]:
        addresses = set(sent_to.split("\t"))
        others = {*unit_kinds(), *UNIT_GROUPS, *self._bot.settings.managers} - self._channels
        others -= {kind for kinds in self._entities(site) for kind in kinds}
        if addresses <= others and not (self._any_channel or self._bot.has_guests):
            message = f"{goal} never holds: that is sent only to {' and '.join(sorted(addresses))}"
            yield Finding(site, message, f"send it to {self._keys(site)}".replace("*", "all"))

    def _all_build(self, site: int, product: str) -> Iterator[Finding]:
        product, name = ("", "Type") if _is_variable(product) else (product, product)
        workers = {kinds[0] for kinds in self._entities(site) if "worker" in kinds}
        if workers & _able_types("build", product):
            yield Finding(
                site,
                "every worker will obey this rule at once, for as long as the money lasts",
                f"add count({name}, N), N < Wanted, which goes up as soon as one has chosen",
            )

    def _no_unit(self, site: int, predicate: str) -> Iterator[Finding]:
        if all(MANAGER in kinds for kinds in self._entities(site)):
            remedy = {
                "closest/3": "measure from a cell with closestTo/5",
                "distanceTo/3": "measure from a cell with distance/5",
                "position/2": "take a unit's place from own(id: Id, x: X, y: Y)",
            }.get(predicate, "ask it in a unit's program, and send or post the answer")
            yield Finding(site, f"{predicate} never holds for a manager, which has no unit", remedy)

    def _foreign(self, site: int, name: str) -> Iterator[Finding]:
        message = other_race(name, self._bot.settings.race)
        if message and self._any_race.isdisjoint(self._programs[site]):
            yield Finding(site, message, "change the name, or the bot's race")

    def _listed(self, site: int, name: str, column: str) -> Iterator[Finding]:
        if race_of(name):
            if not self._races[column] >= {*RACES}:  # as in a table of each race's worker
                yield from self._foreign(site, name)
                yield from self._unstaffed(site, name)
        elif name not in (*UNIT_GROUPS, *self._words["purchase"]):
            products = [*self._words["unitType"], *self._words["upgrade"]]
            if remedy := did_you_mean(unquoted(name), products, ""):
                yield Finding(site, f"{name} is not a unit type or an upgrade", remedy)

    def _unstaffed(self, site: int, name: str) -> Iterator[Finding]:
        """For what a build order wants: who is to make it, and what it is then to do."""
        if self._bot.has_guests or other_race(name, self._bot.settings.race):
            return
        kinds = unit_kinds()
        own = kinds.get(name, ())
        makers = _able_types("train", name) | _able_types("research", name)
        if makers and not any(self._bot.key_for(kinds[maker]) for maker in makers):
            maker = min(makers, key=lambda each: (len(kinds[each]), each))
            remedy = f"give {maker} a program in mas.toml"
            yield Finding(site, f"nothing that can make {name} has a program", remedy)
        elif "army" in own and "overlord" not in own and not self._bot.key_for(own):
            remedy = f"give {name} or army one in mas.toml"
            yield Finding(site, f"{name} has no program, and will only stand there", remedy)

    def _extends(self, site: int, name: str, arity: str) -> Iterator[Finding]:
        if offering(f"{name}/{arity}"):
            message = f"a library defines {name}/{arity} too, and will get this clause's answers"
            yield Finding(site, message, "use the library's, or give yours another name")

    def _uncalled(self, site: int, name: str, arity: str) -> Iterator[Finding]:
        if site not in self._called and (found := next(reading(name), None)):
            library, indicator = found
            remedy = f"library({library}) reads {indicator}, in the program that loads it"
            yield Finding(site, f"nothing reads {name}/{arity}", remedy)

    def _hidden(self, site: int, name: str, arity: str) -> Iterator[Finding]:
        message = f"this calls the program's own {name}/{arity}, which takes no names"
        yield Finding(site, message, f"to read the game's {name}, give yours another name")

    def _impossible(self, site: int, verb: str, product: str) -> Iterator[Finding]:
        product = "" if _is_variable(product) else unquoted(product)
        if other_race(product, self._bot.settings.race):
            yield from self._foreign(site, product)
        elif verb in ability_atoms():
            able = _able_types(verb, product)
            if able and able.isdisjoint(kinds[0] for kinds in self._entities(site)):
                ours = {each for each in able if not other_race(each, self._bot.settings.race)}
                what = f"{verb}({product})" if product else verb
                remedy = f"it belongs in the program of {' or '.join(sorted(ours or able)[:3])}"
                if ours or self._any_race.isdisjoint(self._programs[site]):
                    yield Finding(site, f"no {self._keys(site)} can {what}", remedy)

    def _whole_list(self, site: int, whole: str, sort: str, first: str) -> Iterator[Finding]:
        yield Finding(site, f"{whole} matches only if there is no other", how_to_test(sort, first))


def _able_types(verb: str, product: str) -> set[str]:
    able = _offers().get((verb, product), set())
    by_larva = {"hatchery", "lair", "hive"} if verb == "train" and "larva" in able else set()
    return able | by_larva


@cache
def _offers() -> dict[tuple[str, str], set[str]]:
    """The types that can do each verb, for each product and, under "", for any."""
    tree, offers = shipped_tech_tree(), defaultdict(set)
    for unit in tree.units.values():
        for link in unit.abilities:
            for verb, product in tree.requests(tree.abilities[link], unit):
                offers[verb, product].add(unit.atom)
                offers[verb, ""].add(unit.atom)
    return offers


def _is_variable(text: str) -> bool:
    return text[:1] == "_" or text[:1].isupper()
