"""What a student is told of a mark: as text with replays, as JUnit XML and as JSON."""

import re
import textwrap
from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path
from xml.etree import ElementTree

from ..batch.batch import Batch
from ..batch.remote import RECORDING
from .marks import Game, Mark

FILE_NAME = "feedback.txt"
_RECORDING_SUFFIX = Path(RECORDING).suffix
_UNFIT = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
)  # for XML or a terminal


def write_feedback(batch: Batch, mark: Mark, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _remove_replays(folder)
    for game in mark.games:
        page = _replay(game, folder)
        if game.job and batch.save_replay(game.job.key, page):
            page.with_suffix(_RECORDING_SUFFIX).write_bytes(batch.store.recording(game.job.key))
    (folder / FILE_NAME).write_text(f"{as_text(mark, folder, Path())}\n", encoding="utf-8")


def withdraw_feedback(parent: Path, kept: Collection[str]) -> list[str]:
    """Of the folders in `parent` that are not kept, which it returns. A lecturer's files stay."""
    folders = [path.parent for path in parent.glob(f"*/{FILE_NAME}")]
    folders = sorted(folder for folder in folders if folder.name not in kept)
    for folder in folders:
        _remove_replays(folder)
        (folder / FILE_NAME).unlink()
        if not any(folder.iterdir()):
            folder.rmdir()
    return [folder.name for folder in folders]


def _remove_replays(folder: Path) -> None:
    for path in folder.glob("*-seed*"):
        if path.suffix in (".html", _RECORDING_SUFFIX):
            path.unlink()


def _replay(game: Game, folder: Path) -> Path:
    return folder / f"{game.trial.scenario.source.path.stem}-seed{game.trial.seed}.html"


def output_of(game: Game) -> str:
    """A bot could print a hidden seed's map."""
    return "" if game.trial.secret else fit(game.report.output.rstrip())


def as_text(mark: Mark, folder: Path, shown_as: Path) -> str:
    """`folder` is where the replays have been written."""
    if mark.fault:
        return f"{mark.assignment.name}: not marked yet, through no fault of yours."
    lines, shown = list(mark.notes), {""}
    for game in mark.games:
        lines += ["", game.heading] if lines else [game.heading]
        if (output := output_of(game)) not in shown:
            shown.add(output)
            lines += [textwrap.indent(output, "  | ", lambda line: True)]
        if not game.report.forfeit:
            lines += [f"  {line}" for verdict in game.verdicts for line in verdict.lines()]
        if _replay(game, folder).exists():
            lines.append(f"  Replay: {_replay(game, shown_as)}")
    lines += ["", f"{mark.assignment.name}: {mark.score:g} of {mark.assignment.out_of:g} points"]
    return fit("\n".join(lines))


def as_junit(mark: Mark) -> bytes:
    suites = ElementTree.Element("testsuites", name=fit(mark.assignment.name))
    for game in mark.games:
        title, verdicts = fit(game.trial.title), game.verdicts
        kind, missed = "error" if game.report.forfeit else "failure", 0
        suite = ElementTree.SubElement(suites, "testsuite", name=title, tests=str(len(verdicts)))
        for verdict in verdicts:
            case = ElementTree.SubElement(
                suite, "testcase", classname=title, name=fit(verdict.name)
            )
            if not verdict.met:
                missed += 1
                ElementTree.SubElement(case, kind, message=fit(verdict.why)).text = fit(
                    verdict.hint
                )
        suite.attrib |= {"failures": "0", "errors": "0", f"{kind}s": str(missed)}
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
    return {
        "version": 1,
        "assignment": mark.assignment.name,
        "score": mark.score,
        "out_of": mark.assignment.out_of,
        "status": mark.status,
        "games": games,
    }


def fit(text: str) -> str:
    return _UNFIT.sub(" ", text)
