"""Encrypts checkpoints with a key that only this user has.

Loading one runs it as code, so only what was sealed here may be opened. It also holds an opponent's
beliefs, which those who are given the recording must not read.
"""

import hashlib
import hmac
import json
import pickle
import platform
import secrets
import tempfile
from base64 import b64decode, b64encode
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import cloudpickle
import google.protobuf
import numpy
import scipy
import zstandard
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from filelock import FileLock
from platformdirs import user_state_path

from ...viewer.recording.file import Checkpoint
from . import Unusable

_PACKAGE = Path(__file__).parents[2]
# All that has a part in a game.
_CODE = (
    "actions", "agents", "arena", "connector", "managers", "match", "ontology", "percepts", "proto",
    "world",
)  # fmt: skip
_NONCE_BYTES = 12
# Its window and tables must reach back over a whole checkpoint.
_PACKING = zstandard.ZstdCompressionParameters.from_level(5, window_log=25, hash_log=21)


class Seal:
    """Closes or opens, in order, the checkpoints of the game that these terms describe.

    Each is compressed against the one before, with which it has most in common. Raises Unusable.
    """

    def __init__(self, terms: object) -> None:
        self._terms = json.dumps(terms, sort_keys=True).encode()
        self._before, self._nonce = b"", b""

    def close(self, loop: int, content: dict[str, Any]) -> Checkpoint:
        whole, nonce = pickle.dumps(content), secrets.token_bytes(_NONCE_BYTES)
        packer = zstandard.ZstdCompressor(dict_data=self._shared(), compression_params=_PACKING)
        secret = self._cipher.encrypt(nonce, packer.compress(whole), self._context(loop))
        self._before, self._nonce = whole, nonce
        return Checkpoint(loop, _code(), b64encode(nonce + secret).decode())

    def open_last(self, checkpoints: Iterable[Checkpoint]) -> dict[str, Any]:
        for loop, code, content in checkpoints:
            if code != _code():
                raise Unusable("its checkpoints are of another version of sc2eis or its libraries")
            try:
                sealed = b64decode(content)
                nonce, secret = sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:]
                packed = self._cipher.decrypt(nonce, secret, self._context(loop))
            except (InvalidTag, ValueError):
                raise Unusable("its checkpoints are another user's, or have been altered") from None
            whole = zstandard.ZstdDecompressor(dict_data=self._shared()).decompress(packed)
            self._before, self._nonce = whole, nonce
        return pickle.loads(self._before)

    @cached_property
    def _cipher(self) -> AESGCM:
        try:
            return AESGCM(hmac.digest(_key(), _code().encode(), "sha256"))
        except OSError as error:
            raise Unusable(f"there can be no key at {error.filename}: {error.strerror}") from None

    def _shared(self) -> zstandard.ZstdCompressionDict:
        return zstandard.ZstdCompressionDict(self._before, zstandard.DICT_TYPE_RAWCONTENT)

    def _context(self, loop: int) -> bytes:
        """A checkpoint opens only in its own place."""
        return b"%d %s %s" % (loop, self._nonce.hex().encode(), self._terms)


def _key() -> bytes:
    path = user_state_path("sc2eis", ensure_exists=True) / "checkpoints.key"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.stat().st_size:
            # Such a file is its owner's alone.
            with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
                draft.write(secrets.token_bytes(32))
            Path(draft.name).replace(path)
        return path.read_bytes()


@cache
def _code() -> str:
    versions = [each.__version__ for each in (cloudpickle, google.protobuf, numpy, scipy)]
    digest = hashlib.sha256(f"{platform.python_version()} {platform.machine()} {versions}".encode())
    for folder in _CODE:
        for path in sorted((_PACKAGE / folder).rglob("*")):
            if path.suffix in (".py", ".pl", ".toml", ".lark"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
