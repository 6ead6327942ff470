"""Writes the files that are derived from others: `python dev.py generate`."""

from pathlib import Path

from stubs import stubs


def write(files: dict[Path, str]) -> None:
    for path, text in files.items():
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write(stubs())
    # These import the stubs, which must be written first.
    from prolog_contract import prolog_contract
    from reference import pages

    write(prolog_contract())
    write(pages())
