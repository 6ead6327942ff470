"""Reads a TOML file into a model, with a file, line and remedy for each mistake."""

import re
import tomllib
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from ...agents.bots.files import read_source
from ...agents.bots.mistakes import BotError, Mistake, Source, did_you_mean
from ...ontology.names import respell


def objection(message: str, remedy: str, key: str = "") -> PydanticCustomError:
    """For a validator to raise. `key` is the entry to point at, within the table."""
    return PydanticCustomError("objection", "", {"message": message, "remedy": remedy, "key": key})


class Table(BaseModel):
    """As in mas.toml, letter case, spaces and underscores in a key do not matter."""

    model_config = ConfigDict(frozen=True, strict=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        known, entries = cls.model_fields, {}
        for spelt, value in table.items():
            if not (key := respell(spelt, known)):
                otherwise = f"use one of {', '.join(known)}; a key belongs to the [table] above it"
                remedy = did_you_mean(spelt, known, otherwise)
                raise objection(f"{spelt} is not known here", remedy, spelt)
            if key in entries:
                raise objection(f"{key} is given twice", "keep one of the lines", spelt)
            entries[key] = value
        return entries


def one_of(choices: Callable[[], Collection[str]], what: str) -> BeforeValidator:
    def respelt(value: Any) -> str:
        known = choices()
        if name := respell(str(value), known):
            return name
        otherwise = f"use one of {', '.join(known)}" if len(known) < 9 else "see docs/names.md"
        raise objection(f"{value} is not {what}", did_you_mean(str(value), known, otherwise))

    return BeforeValidator(respelt)


def _seconds(value: Any) -> Any:
    if not isinstance(value, str | int | float):
        raise objection(f"{value} is not a time", 'write it in quotes, as "1:30"')
    if not isinstance(value, str):
        return value
    if clock := re.fullmatch(r"\s*(\d{1,3}):([0-5]\d)\s*", value):
        return 60 * int(clock[1]) + int(clock[2])
    raise objection(f"{value} is not a time", 'write "1:30", or a number of seconds without quotes')


Seconds = Annotated[float, BeforeValidator(_seconds), Field(ge=0, le=390 * 60)]
_INLINE_TABLE = re.compile(r"\{(?=\s*\w+\s*=)")
Model = TypeVar("Model", bound=Table)


def read_form(path: Path, model: type[Model]) -> tuple[Model, Source]:
    """Raises BotError."""
    source = read_source(path.parent, path.name)
    try:
        return model.model_validate(tomllib.loads(source.text)), source
    except tomllib.TOMLDecodeError as error:
        problem, _, place = str(error).rpartition(" (at ")
        number = re.match(r"line (\d+)", place)
        line = int(number[1]) if number else source.line_at(len(source.text.rstrip()))
        remedy = (
            "put text that has a backslash in 'single quotes'"
            if "\\" in source.line(line)
            else 'write each key once, and text and times in straight quotes, as by = "1:30"'
        )
        raise BotError(
            Mistake(f"this is not valid TOML: {problem}", remedy, source, line)
        ) from None
    except ValidationError as error:
        raise BotError(*(_mistake(each, source) for each in error.errors())) from None


def _mistake(error: ErrorDetails, source: Source) -> Mistake:
    place, context = error["loc"], error.get("ctx", {})
    key = next((part for part in reversed(place) if isinstance(part, str)), "")
    if error["type"] == "objection":
        message, remedy, place = context["message"], context["remedy"], (*place, context["key"])
    elif error["type"] == "missing":
        message, remedy = f"{key} is missing", f"add a line {key} = ..."
    else:
        message = f"{key} cannot be {error['input']!r:.60}"
        remedy = re.sub(r"^\w+", "it", error["msg"]).split(" or instance of")[0]
    return Mistake(message, remedy, source, source.line_at(offset_of(source, place)))


def offset_of(source: Source, place: Sequence[str | int]) -> int:
    """tomllib keeps no positions, so this finds each key of a path after the last."""
    offset = 0
    for part, index in zip(place, [*place[1:], None], strict=True):
        if isinstance(part, str) and part:
            key = "[ _-]?".join(map(re.escape, part.split("_")))
            pattern = re.compile(rf"""(?im)(^|[{{,])[ \t\["']*{key}["']?[ \t]*[=\]]""")
            found = [each.end() for each in pattern.finditer(source.text, offset)]
            nth = index if isinstance(index, int) and index < len(found) else 0
            offset = found[nth] if found else offset
            if isinstance(index, int) and index > nth:  # one array, of tables in braces
                tables = [each.start() for each in _INLINE_TABLE.finditer(source.text, offset)]
                offset = tables[index] if index < len(tables) else offset
    return offset
