"""Generates the Python stubs of the contract."""

import re
import tempfile
from importlib.resources import files
from pathlib import Path

from grpc_tools import protoc

PROTO = Path(__file__).parents[1] / "proto"


def _protoc(*arguments: str) -> None:
    well_known = files("grpc_tools") / "_proto"
    if protoc.main(["protoc", f"-I{PROTO}", f"-I{well_known}", *arguments]):
        raise SystemExit("protoc failed")


def _sources() -> list[str]:
    return sorted(path.name for path in PROTO.glob("*.proto"))


def stubs() -> dict[Path, str]:
    with tempfile.TemporaryDirectory() as folder:
        _protoc(f"--python_out={folder}", f"--pyi_out={folder}", *_sources())
        _protoc(f"--grpc_python_out={folder}", "environment.proto")
        return {
            # protoc writes absolute imports, which do not work inside a package.
            PROTO / path.name: re.sub(
                r"^import (\w+_pb2) as", r"from . import \1 as", path.read_text("utf-8"), flags=re.M
            )
            for path in Path(folder).iterdir()
        }
