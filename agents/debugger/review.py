"""What a host tells of its bot when the game is over: how each rule fared, and what failed."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from ...managers.libraries import LIBRARIES
from ...proto.minds_pb2 import Review
from ..agent_output import Error
from ..bots.mistakes import SHOWN_WIDTH
from ..compiler.programs import Programs
from ..refusal_log import Refusal
from ..runtime.prolog import Record

MOST_FAILURES = 200  # kinds
MOST_STEPS = 200


def review(
    programs: Programs,
    coverage: Iterable[Record],
    modules_run: Collection[str],
    refusals: Iterable[Refusal],
    errors: Iterable[Error],
) -> Review:
    """`coverage` is what tell_coverage/0 emits."""
    failures = [_of_refusal(each) for each in refusals]
    failures += [_of_error(each, programs) for each in errors]
    failures.sort(key=lambda failure: -failure.times)
    return Review(rules=_rules(programs, coverage, modules_run), failures=failures[:MOST_FAILURES])


def unmet_steps(records: Iterable[Record]) -> list[Review.Step]:
    """`records` are what tell_unmet_steps/0 emits."""
    steps = [*dict.fromkeys(map(tuple, records))][:MOST_STEPS]
    return [
        Review.Step(supply=int(supply), item=item, reached=reached == "true")
        for supply, item, reached in steps
    ]


def _rules(
    programs: Programs, coverage: Iterable[Record], modules_run: Collection[str]
) -> Iterable[Review.Rule]:
    fired, skipped = set[int](), defaultdict[int, list[str]](list)
    for kind, site, *reason in coverage:
        if kind == "fired":
            fired.add(int(site))
        else:
            skipped[int(site)] += reason
    run = {site for module in modules_run for site, _ in programs.rules[module]}
    for site, end in sorted({rule for rules in programs.rules.values() for rule in rules}):
        source, line = programs.place(site)
        if source.path not in LIBRARIES.values():
            lines = source.text.split("\n")[line - 1 : programs.place(end)[1]]
            yield Review.Rule(
                id=site,
                file=programs.file_name(source.path),
                line=line,
                text=" ".join(" ".join(lines).split())[:SHOWN_WIDTH],
                had_agent=site in run,
                fired=site in fired,
                skipped=skipped[site],
            )


def _of_refusal(refusal: Refusal) -> Review.Failure:
    return Review.Failure(
        file=refusal.file,
        line=refusal.line,
        action=refusal.action,
        reason=refusal.reason,
        times=refusal.times,
        loop=refusal.loop,
    )


def _of_error(error: Error, programs: Programs) -> Review.Failure:
    mistake = error.mistake
    return Review.Failure(
        file=mistake.source and programs.file_name(mistake.source.path),
        line=mistake.line if mistake.source else 0,
        reason=mistake.message,
        times=error.times,
        loop=error.loop,
    )
