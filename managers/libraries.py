"""The macro toolkit: libraries in the agent language, which programs load with use_module."""

from pathlib import Path

LIBRARIES = {path.stem: path for path in sorted(Path(__file__).with_name("prolog").glob("*.pl"))}
