"""What a league keeps from run to run: its bots' versions, and every game that was played."""

import json
from collections.abc import Iterable
from dataclasses import replace

from ..batch.job import edition
from ..batch.output_folder import SITE, VERSIONS, Folder
from ..batch.submissions import Submission, read_bot
from ..errors import UserError
from .contest import Contest, Fixture, digest_of
from .results import DATA


class History:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._fixtures = folder.store.records("fixture", Fixture)
        self._digests = folder.store.records("entrant", str)  # of each name's last bot that played
        self._versions = folder.store.records("version", bool)
        if not self._fixtures.all():
            self._migrate()
        paths = sorted(path for path in (folder.path / VERSIONS).glob("v*") if path.is_dir())
        self.versions = [read_bot(path) for path in paths]

    def _migrate(self) -> None:
        """Version 1 had the games in results.json alone, without their length or edition."""
        if not (path := self._folder.path / SITE / DATA).exists():
            return
        try:
            data = json.loads(path.read_text(encoding="utf-8"))
            digests = data["digests"]
            fixtures = [
                Fixture(**game | {"digests": (digests[game["first"]], digests[game["second"]])})
                for game in data["games"]
            ]
        except (ValueError, KeyError, TypeError):
            raise UserError(f"Cannot read {path}. Move it away to go on without it.") from None
        self._digests.update(digests)
        self.add(fixtures)

    def version_of(self, bot: Submission) -> Submission:
        """A kept one, or else the next. A retired version's number is not used again."""
        if same := [each for each in self.versions if digest_of(each) == digest_of(bot) != ""]:
            return same[-1]
        names = [*self._versions.all(), *(each.name for each in self.versions)]
        number = max((int(name[1:]) for name in names if name[1:].isdecimal()), default=0) + 1
        return replace(bot, name=f"v{number:03}")

    def enter(self, contest: Contest, learner: Submission) -> None:
        assert learner.bot
        self._folder.claim()
        if learner not in self.versions:
            learner.bot.write(draft := self._folder.scratch / learner.name)
            (self._folder.path / VERSIONS).mkdir(exist_ok=True)
            draft.rename(self._folder.path / VERSIONS / learner.name)
            self.versions.append(learner)
        self._versions.update({each.name: True for each in self.versions})
        self._digests.update(contest.digests)

    def add(self, fixtures: Iterable[Fixture]) -> None:
        self._fixtures.update({json.dumps([f.key, f.first, f.second]): f for f in fixtures})

    def recall(self, contest: Contest) -> None:
        """Gives the contest all games. A bot that is absent today stays as it last played."""
        retired = {*self._versions.all()} - {each.name for each in self.versions}
        digests = {n: digest for n, digest in self._digests.all().items() if n not in retired}

        def objection(fixture: Fixture) -> str:
            if fixture.edition != edition():
                return "another version of sc2eis played them"
            if fixture.minutes != contest.terms.minutes:
                return f"they were played with --minutes {fixture.minutes:g}"
            for name, digest in zip((fixture.first, fixture.second), fixture.digests, strict=True):
                if digests.get(name) != digest:
                    return f"{name} is retired" if name in retired else f"{name} has changed"
            return fixture.unrated

        contest.fixtures = [replace(f, unrated=objection(f)) for f in self._fixtures.all().values()]
        contest.digests |= {n: digests[n] for f in contest.rated for n in (f.first, f.second)}
