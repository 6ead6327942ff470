"""SWI-Prolog for the ladder's container, out of Debian 12's package. Any system can unpack that."""

import hashlib
import io
import re
import tarfile
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path

from platformdirs import user_cache_path

from ...errors import UserError

PACKAGE = "swi-prolog-core_9.0.4+dfsg-2_amd64.deb"
_ADDRESS = f"https://deb.debian.org/debian/pool/main/s/swi-prolog/{PACKAGE}"
_SHA256 = "6a6cf6baf16a912311badee31b184d5678f5a8b223fe71601ce6d96853da9c70"
_HOME = "./usr/lib/swi-prolog/"
_EXPORT = re.compile(r"(?:^|,)\s*\(?([^\s,()]+?)\)?(//?)(\d+)")
_OTHERS = {
    "./usr/lib/x86_64-linux-gnu/libswipl.so.9.0.4": "libswipl.so",
    "./usr/share/doc/swi-prolog-core/copyright": "LICENSE",
    f"{_HOME}boot.prc": "boot.prc",
}


def swipl_files(given: Path | None, show: Callable[[str], None]) -> dict[str, bytes]:
    """By their paths in its home. Unless it is given, the package is downloaded once."""
    package = given.read_bytes() if given else _downloaded(show)
    if not _is_right(package):
        raise UserError(f"{given or _ADDRESS} is not the file {PACKAGE} that Debian has published.")
    files = {}
    with tarfile.open(fileobj=io.BytesIO(package[package.rindex(b"data.tar.xz") + 60 :])) as data:
        for member in data:
            name = _OTHERS.get(member.name, member.name.removeprefix(_HOME))
            is_wanted = member.name in _OTHERS or re.fullmatch(r"library/.*\.pl", name)
            if is_wanted and (file := data.extractfile(member)):
                files[name] = file.read()
    return files | {"library/INDEX.pl": "".join(_autoload_index(files)).encode()}


def _is_right(package: bytes) -> bool:
    return hashlib.sha256(package).hexdigest() == _SHA256


def _downloaded(show: Callable[[str], None]) -> bytes:
    kept = user_cache_path("sc2eis") / PACKAGE
    if kept.is_file() and _is_right(package := kept.read_bytes()):
        return package
    show(f"Downloading SWI-Prolog for the ladder, 1.4 MB: {_ADDRESS}")
    try:
        with urllib.request.urlopen(_ADDRESS, timeout=60) as response:
            package = response.read()
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(package)
    except OSError as error:
        raise UserError(
            f"That has failed: {error}\nGet {PACKAGE} from any mirror or archive of Debian 12, "
            "and name it with --swipl."
        ) from None
    return package


def _autoload_index(files: dict[str, bytes]) -> Iterator[str]:
    """Debian has SWI-Prolog make this on installing, which only a Linux computer could do."""
    for name, content in sorted(files.items()):
        if not (file := re.fullmatch(r"library/(\w+)\.pl", name)):
            continue
        code = re.sub(r"(?s)/\*.*?\*/|%[^\n]*", "", content.decode("latin-1"))
        if header := re.search(r"(?s):-\s*module\(\s*([^\s,]+)\s*,\s*\[(.*?)\]\s*\)\s*\.", code):
            for predicate, slashes, arity in _EXPORT.findall(header[2]):
                full = int(arity) + 2 * (slashes == "//")
                yield f"index(({predicate}), {full}, {header[1]}, '{file[1]}').\n"
