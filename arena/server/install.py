"""A folder that is laid out like the game's Linux download, with the arena as its program."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from distlib.scripts import ScriptMaker

from .. import BUILD, LEVEL_MAP, VERSION
from ..compiler.cache import machine_code
from .installation import PLACEHOLDER

_MARKER = "sc2eis-arena.txt"
# On Windows the game is started in the last.
_FOLDERS = ("Battle.net", "Maps", "Replays", "SC2Data", "Versions", "Support64")
# Where python-sc2 looks for the program: on Linux and Windows, and on macOS.
_PROGRAMS = ("SC2_x64", "SC2.app/Contents/MacOS/SC2")
# Those that python-sc2's examples and tests ask for. As in the download, each is in a pack.
_PACKS = {
    "Ladder": """
        (2)CatalystLE AbiogenesisLE AbyssalReefLE AcolyteLE Acropolis AcropolisLE Arena AutomatonLE
        BlueshiftLE CeruleanFallLE DarknessSanctuaryLE HonorgroundsLE KairosJunctionLE ParaSiteLE
        PillarsofGoldLE PortAleksanderLE StasisLE
    """,
    "Melee": LEVEL_MAP,
}


def install(folder: Path, maps: Sequence[str] = ()) -> None:
    """Make the folder, or bring it up to date. Raises OSError or ValueError."""
    names = [name.removesuffix(".SC2Map") for name in maps]
    for name in names:
        if not name.strip(". ") or {*name} & {*'/\\:*?"<>|'}:
            raise ValueError(f"'{name}' is not a map's name. Give one such as AcropolisLE.")
    if folder.exists() and any(folder.iterdir()) and not (folder / _MARKER).exists():
        raise FileExistsError(f"{folder} holds other files. Give a new or an empty folder.")

    machine_code()  # now, since a launcher would wait for it without a word
    shutil.rmtree(folder / "Versions", ignore_errors=True)  # launchers take the highest build
    for part in _FOLDERS:
        (folder / part).mkdir(parents=True, exist_ok=True)
    (folder / _MARKER).write_text("This folder holds the sc2eis arena, not StarCraft II.\n")
    (folder / ".build.info").write_text(
        f"Version!STRING:0\n{VERSION}\n"
    )  # ladders' proxies read it
    if not (folder / "maps").exists():  # it does wherever letter case does not matter
        (folder / "maps").symlink_to("Maps")
    packed = [f"{pack}/{name}" for pack, listed in _PACKS.items() for name in listed.split()]
    for path in (folder / "Maps" / f"{name}.SC2Map" for name in (*packed, *names)):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(PLACEHOLDER)
    for program in (folder / "Versions" / f"Base{BUILD}" / path for path in _PROGRAMS):
        program.parent.mkdir(parents=True, exist_ok=True)
        maker = ScriptMaker(None, str(program.parent))
        maker.variants = {""}  # pyright: ignore[reportAttributeAccessIssue]
        maker.make(f"{program.name} = {__package__}.launch:main")
