"""One game as a value that can travel, with all the files that it needs, and what came of it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, Self

from ..match.scenario.verdicts import Verdict

PACKAGE = Path(__file__).parents[1]
MOST_OUTPUT = 10_000  # characters
# The parts of sc2eis on which a game's course depends.
RULE_MAKERS = (
    "actions", "agents", "arena", "batch", "client", "connector", "managers", "match", "ontology",
    "percepts", "proto", "world",
)  # fmt: skip


@cache
def edition() -> str:
    """Differs between two installations that might play a game differently."""
    files = {
        path.relative_to(PACKAGE).as_posix(): path.read_bytes().replace(b"\r\n", b"\n")
        for folder in RULE_MAKERS
        for path in (PACKAGE / folder).rglob("*")
        if path.suffix in (".py", ".pl", ".toml", ".lark")
    }
    return Bundle(files).digest


@dataclass(frozen=True, eq=False)
class Bundle:
    """A bot or a scenario, as files by their relative paths."""

    files: Mapping[str, bytes]
    entry: str = ""  # the file to load; empty for the folder itself
    essence: bytes | None = None  # what of the entry decides a game, if not all of it does

    @cached_property
    def digest(self) -> str:
        files = {**self.files, self.entry: self.essence} if self.essence else self.files
        hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        return digest_of_json(self.entry, hashes)

    def write(self, folder: Path) -> None:
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)


def stand_in(race: str) -> Bundle:
    """A bot that does nothing, and so shows whether a scenario and an installation work."""
    mas = f'race = "{race}"\n[agents]\nworker = "worker.pl"\n'
    return Bundle({"mas.toml": mas.encode(), "worker.pl": b"act([]).\n"})


@dataclass(frozen=True)
class Terms:
    seed: int
    minutes: float | None = None  # None for the scenario's
    # A public one shows the game, and nothing of the bot's code or thoughts.
    recording: Literal["full", "public", "none"] = "none"


@dataclass(frozen=True, eq=False)
class Job:
    terms: Terms
    bot: Bundle
    rival: Bundle | None = None
    scenario: Bundle | None = None
    edition: str = field(default_factory=edition)
    tests: Bundle | None = None  # a file of unit tests, to run in place of a game

    @property
    def bundles(self) -> dict[str, Bundle]:
        named = {
            "bot": self.bot,
            "rival": self.rival,
            "scenario": self.scenario,
            "tests": self.tests,
        }
        return {name: bundle for name, bundle in named.items() if bundle}

    @cached_property
    def key(self) -> str:
        digests = {name: bundle.digest for name, bundle in self.bundles.items()}
        return digest_of_json(self.edition, asdict(self.terms), digests)


@dataclass(frozen=True)
class Forfeit:
    """Why a bot gets nothing for a game, by its own doing."""

    reason: str  # a few words, the same for all cases of a kind
    detail: str = ""
    side: int = 0  # 1 for the rival
    is_certain: bool = True  # otherwise it counts only if it happens again

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}" if self.detail else self.reason


@dataclass(frozen=True)
class Report:
    result: str = ""  # as in `play --json`; empty after a forfeit
    loop: int = 0
    verdicts: tuple[Verdict, ...] = ()
    forfeit: Forfeit | None = None
    output: str = ""  # the start of what the hosts wrote
    repeatable: bool = True
    digest: str = ""
    unrepeatable_sides: tuple[int, ...] = ()  # on which an agent ran out of processor time
    refusals: tuple[str, ...] = ()  # a line for each rule whose actions were refused

    def as_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        fields["verdicts"] = tuple(Verdict(**verdict) for verdict in fields["verdicts"])
        fields["forfeit"] = fields["forfeit"] and Forfeit(**fields["forfeit"])
        fields |= {name: tuple(fields.get(name, ())) for name in ("unrepeatable_sides", "refusals")}
        return cls(**fields)


def digest_of_json(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
