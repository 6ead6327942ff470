"""The map files of an installation, as the game's Linux build finds them."""

from pathlib import Path

from s2clientprotocol import sc2api_pb2

PLACEHOLDER = b"A placeholder for a map of the arena."
_SIGNATURES = (PLACEHOLDER, b"MPQ")  # a real map is an MPQ archive


class Installation:
    def __init__(self, folder: Path) -> None:
        self._maps = folder / "maps"  # though the download has `Maps`

    def map_paths(self) -> list[str]:
        return sorted(p.relative_to(self._maps).as_posix() for p in self._maps.rglob("*.SC2Map"))

    def lacks(self, wanted: sc2api_pb2.LocalMap) -> bool:
        return not (wanted.map_data or (self._maps / wanted.map_path).exists())

    def is_damaged(self, wanted: sc2api_pb2.LocalMap) -> bool:
        path = self._maps / wanted.map_path
        if not wanted.map_data and path.is_dir():  # an unpacked map
            return False
        return not (wanted.map_data or path.read_bytes()).startswith(_SIGNATURES)
