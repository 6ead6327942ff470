"""The names by which people ask for the arena's maps."""

from pathlib import Path

from ..arena import GENERATED_MAPS, LEVEL_MAP
from ..connector.game.options import is_drawing
from ..ontology.names import respell, suggestion

_NAMES = (LEVEL_MAP, *GENERATED_MAPS)


def objection_to_map(name: str | None) -> tuple[str, str] | None:
    """Why the arena has no such map, and the remedy."""
    if not name or is_drawing(name) or Path(name).is_dir():
        return None
    if respell(name.removesuffix(".SC2Map"), _NAMES):
        return None
    close = suggestion(name, _NAMES)
    remedy = f"give {LEVEL_MAP} or a capture's folder, or no map for a generated one"
    return f"the arena has no map {name}", f"did you mean {close}?" if close else remedy
