"""What a student is told of a mark: as text with replays, as JUnit XML and as JSON."""

import textwrap
from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path
from xml.etree import ElementTree

from ...batch.batch import Batch
from ...batch.remote import RECORDING
from ...match.printable import fit
from .assignment import Assignment
from .marks import Game, Mark
from .unit_tests import UnitRun

_RECORDING_SUFFIX = Path(RECORDING).suffix


def write_replays(batch: Batch, mark: Mark, folder: Path) -> list[str]:
    """Returns their names. Where a game has none, that of an earlier bot would mislead."""
    names = []
    for game in mark.games:
        page = folder / _replay(game)
        recording = page.with_suffix(_RECORDING_SUFFIX)
        if game.job and batch.save_replay(game.job.key, page):
            batch.folder.write(recording, batch.store.recording(game.job.key))
            names.append(page.name)
        else:
            page.unlink(missing_ok=True)
            recording.unlink(missing_ok=True)
    return names


def _replay(game: Game) -> str:
    return f"{game.trial.scenario.source.path.stem}-seed{game.trial.seed}.html"


def not_marked(assignment: Assignment) -> str:
    return f"{assignment.name}: not marked yet, through no fault of yours."


def output_of(game: Game | UnitRun) -> str:
    """What its hosts wrote, and its refused actions. Either could show a hidden seed's map."""
    lines = (game.report.output.rstrip(), *game.report.refusals)
    return "" if game.trial.secret else fit("\n".join(filter(None, lines)))


def as_text(mark: Mark, replays: Collection[str] = (), folder: Path = Path()) -> str:
    """`replays` are the names of those that there are, in `folder`."""
    lines, shown = list(mark.notes), {""}
    for game in mark.parts:
        lines += ["", game.heading] if lines else [game.heading]
        if (output := output_of(game)) not in shown:
            shown.add(output)
            lines += [textwrap.indent(output, "  | ", lambda line: True)]
        if not game.report.forfeit:
            lines += [f"  {line}" for verdict in game.verdicts for line in verdict.lines()]
        if isinstance(game, Game) and _replay(game) in replays:
            lines.append(f"  Replay: {folder / _replay(game)}")
    assignment = mark.assignment
    if mark.score is None:
        return fit("\n".join([*lines, "", not_marked(assignment)]))
    total = f"{assignment.name}: {mark.score:g} of {assignment.out_of:g} points"
    return fit("\n".join([*lines, "", total]))


def as_junit(mark: Mark) -> bytes:
    suites = ElementTree.Element("testsuites", name=fit(mark.assignment.name))
    for game in mark.parts:
        title, verdicts = fit(game.trial.title), game.verdicts
        suite = ElementTree.SubElement(suites, "testsuite", name=title, tests=str(len(verdicts)))
        for verdict in verdicts:
            case = ElementTree.SubElement(
                suite, "testcase", classname=title, name=fit(verdict.name)
            )
            if not verdict.met:
                kind = "error" if game.report.forfeit or verdict.is_doubtful else "failure"
                ElementTree.SubElement(case, kind, message=fit(verdict.why)).text = fit(
                    verdict.hint
                )
        suite.attrib |= {f"{k}s": str(len(suite.findall(f"*/{k}"))) for k in ("failure", "error")}
        ElementTree.SubElement(suite, "system-out").text = output_of(game)
    ElementTree.indent(suites)
    return ElementTree.tostring(suites, encoding="utf-8", xml_declaration=True)


def as_json(mark: Mark) -> dict[str, object]:
    games = [
        {
            "scenario": game.trial.scenario.name,
            "seed": game.trial.seed,
            "result": game.report.result,
            "game_loop": game.report.loop,
            "digest": game.report.digest,
            "objectives": [asdict(verdict) for verdict in game.verdicts],
        }
        for game in mark.games
    ]
    runs = [
        {"name": run.trial.group.name, "tests": [asdict(verdict) for verdict in run.verdicts]}
        for run in mark.unit_runs
    ]
    return {
        "version": 1,
        "assignment": mark.assignment.name,
        "score": mark.score,
        "out_of": mark.assignment.out_of,
        "status": mark.status,
        "games": games,
        **({"unit_tests": runs} if runs else {}),
    }
