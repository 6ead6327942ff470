"""Writes the files that are derived from others: `python dev.py generate`."""

from pathlib import Path

from reference import pages
from stubs import stubs


def generated() -> dict[Path, str]:
    return stubs() | pages()


if __name__ == "__main__":
    # The pages are made from the stubs that are imported, so a change of contract takes two runs.
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8", newline="\n")
