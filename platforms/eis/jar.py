"""Builds the jar with the user's JDK, since EIS's licence is not ours to ship."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from ...errors import UserError
from .dialect import Dialect

_SOURCES = sorted(Path(__file__).with_name("java").glob("*.java"))
_MANIFEST = "Manifest-Version: 1.0\r\nMain-Class: sc2eis.Environment\r\n\r\n"
_SINCE_0_7 = "eis/PerceptUpdate.class"
_PYTHON = "sc2eis/python.txt"  # for Child.java
_KNOWLEDGE_HEADER = "/* StarCraft II's units and costs, as `sc2eis eis-jar` has written them. */"


def build_jar(eis: Path, out: Path) -> None:
    if _SINCE_0_7 not in _contents(eis):
        raise UserError(f"{eis} is not EIS 0.7. Give the eis jar that your platform comes with.")
    if out.suffix != ".jar":
        raise UserError(f"EIS loads only files that end in .jar, and not {out}.")
    _check_target(out, is_ours=_PYTHON in _contents(out))
    with TemporaryDirectory() as folder:
        options = ["--release", "11", "-encoding", "UTF-8", "-nowarn", "-d", folder]
        command = [_javac(), *options, "-cp", eis, *_SOURCES]
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False
        )
        if done.returncode:
            raise UserError(
                f"{done.stderr}\nThe jar needs a JDK of version 11 or later, and EIS 0.7."
            )
        with ZipFile(out, "w", ZIP_DEFLATED) as jar:
            jar.writestr("META-INF/MANIFEST.MF", _MANIFEST)
            jar.writestr(_PYTHON, os.path.normpath(sys.executable))
            for path in sorted(Path(folder).rglob("*.class")):
                jar.write(path, path.relative_to(folder))


def write_knowledge(dialect: Dialect, out: Path) -> None:
    """As facts that both Prolog and AgentSpeak can read."""
    _check_target(out, out.is_file() and out.read_bytes().startswith(_KNOWLEDGE_HEADER.encode()))
    facts = sorted(dialect.knowledge(), key=lambda fact: fact[0].number)
    lines = [_KNOWLEDGE_HEADER, *(f"{fact.prolog(row)}." for fact, row in facts), ""]
    out.write_text("\n".join(lines), encoding="utf-8")


def _check_target(path: Path, is_ours: bool) -> None:
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise UserError(f"Cannot write {path}: its folder is missing or read-only.")
    if path.exists() and not is_ours:
        raise UserError(f"{path} exists, and is not ours to replace.")


def _contents(path: Path) -> list[str]:
    if not is_zipfile(path):
        return []
    with ZipFile(path) as jar:
        return jar.namelist()


def _javac() -> str:
    home = os.environ.get("JAVA_HOME")
    if found := (home and shutil.which("javac", path=Path(home, "bin"))) or shutil.which("javac"):
        return found
    raise UserError("There is no javac. Install a JDK of version 11 or later, or set JAVA_HOME.")
