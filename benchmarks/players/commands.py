"""Python's arguments for each kind of player. The game's address goes last."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from sc2eis.platforms.eis.jar import build_jar

HERE = Path(__file__).parent
CHASE = HERE / "chase"
EXAMPLES = HERE.parents[1] / "examples"


def prolog(bot: Path, *options: str, entry: Sequence[str] = ("-m", "sc2eis")) -> list[str]:
    """A GOAL bot is played in the same way."""
    return [*entry, "play", str(bot), "--json", "--minutes", "70", *options, "--game"]


def python_client(kind: str) -> list[str]:
    return [str(HERE / "python_client.py"), kind]


def jar_players(eis: Path, folder: Path) -> dict[str, list[str]]:
    """Builds the jar and Chase.java in the folder."""
    build_jar(eis, jar := folder / "sc2eis.jar")
    subprocess.run(["javac", "-cp", eis, "-d", folder, HERE / "Chase.java"], check=True)
    java = ["java", "-cp", f"{eis}{os.pathsep}{folder}", "Chase", str(jar)]
    become = ["-c", "import os, sys; os.execvp('java', sys.argv[1:])", *java]
    return {"jar": [*become, "reference"], "jar, broodWar": [*become, "broodWar"]}


def python_sc2(kind: str) -> list[str]:
    return [str(HERE / "python_sc2.py"), kind]
