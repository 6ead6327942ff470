"""A folder that python-sc2 takes for an installation of the game."""

from collections.abc import Sequence
from pathlib import Path

from distlib.scripts import ScriptMaker

_MARKER = "sc2eis-arena.txt"
_BUILD = "Base99999"
# Where python-sc2 looks for the program: on Linux and Windows, and on macOS.
_PROGRAMS = ("SC2_x64", "SC2.app/Contents/MacOS/SC2")
# Those that python-sc2's examples and tests ask for.
_MAPS = """
    (2)CatalystLE AbiogenesisLE AbyssalReefLE AcolyteLE Acropolis AcropolisLE Arena AutomatonLE
    BlueshiftLE CeruleanFallLE DarknessSanctuaryLE Empty128 HonorgroundsLE KairosJunctionLE
    ParaSiteLE PillarsofGoldLE PortAleksanderLE StasisLE
""".split()  # noqa: SIM905


def install(folder: Path, maps: Sequence[str] = ()) -> None:
    """Make the folder, or bring it up to date. Raises OSError or ValueError."""
    names = [name.removesuffix(".SC2Map") for name in maps]
    for name in names:
        if not name.strip(". ") or {*name} & {*'/\\:*?"<>|'}:
            raise ValueError(f"'{name}' is not a map's name. Give one such as AcropolisLE.")
    if folder.exists() and any(folder.iterdir()) and not (folder / _MARKER).exists():
        raise FileExistsError(f"{folder} holds other files. Give a new or an empty folder.")

    for part in "Maps", "Support64":  # on Windows the game is started in the latter
        (folder / part).mkdir(parents=True, exist_ok=True)
    (folder / _MARKER).write_text("This folder holds the sc2eis arena, not StarCraft II.\n")
    for name in (*_MAPS, *names):
        (folder / "Maps" / f"{name}.SC2Map").write_text("A placeholder for a map of the arena.\n")
    for program in (folder / "Versions" / _BUILD / path for path in _PROGRAMS):
        program.parent.mkdir(parents=True, exist_ok=True)
        maker = ScriptMaker(None, str(program.parent))
        maker.clobber = True
        maker.variants = {""}  # pyright: ignore[reportAttributeAccessIssue]
        maker.make(f"{program.name} = {__package__}.launch:main")
