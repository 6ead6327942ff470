"""SMAC's scenarios, which come with sc2eis and go by their names."""

from os import PathLike, fspath
from pathlib import Path

from ...ontology.names import respell

_FILES = Path(__file__).with_name("smac").glob("*.toml")
SHIPPED = {path.stem: path for path in sorted(_FILES, key=lambda path: path.name)}


def scenario_file(name: str | PathLike[str]) -> Path:
    """A file of that name comes first."""
    return (
        Path(name)
        if Path(name).is_file()
        else SHIPPED.get(respell(fspath(name), SHIPPED) or "", Path(name))
    )
