"""The libraries in the agent language, which programs load with use_module."""

from pathlib import Path

LIBRARIES = {path.stem: path for path in sorted(Path(__file__).with_name("prolog").rglob("*.pl"))}


def library_text(name: str) -> str:
    return LIBRARIES[name].read_text(encoding="utf-8")
