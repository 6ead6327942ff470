"""The questions that a page can put to a person."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from ...match.scenario.toml_reading import Table, objection

LONGEST_ANSWER = 5000  # characters
Answers = dict[str, str | int]
Text = Annotated[str, Field(min_length=1, max_length=2000)]


def _labelled(choices: Any) -> Any:
    return {str(choice): str(choice) for choice in choices} if type(choices) is list else choices


class Question(Table):
    """With neither choices nor a scale, it takes free text, and may be left empty."""

    name: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,39}$")]
    text: Text
    # What is stored, and what is shown for it.
    choices: Annotated[dict[Text, Text], BeforeValidator(_labelled)] = Field(
        default={}, max_length=30
    )
    scale: list[Text] = Field(default=[])  # the words at its two ends
    points: Annotated[int, Field(ge=2, le=11)] = 5

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.scale and self.choices:
            raise objection("a question has choices or a scale", "remove one of them", "scale")
        if len(self.scale) not in (0, 2):
            raise objection("a scale has two ends", 'write scale = ["Poor", "Good"]', "scale")
        return self

    def accepts(self, answer: object) -> bool:
        if self.scale:
            return type(answer) is int and 1 <= answer <= self.points
        if not isinstance(answer, str):
            return False
        if self.choices:
            return answer in self.choices
        return len(answer) <= LONGEST_ANSWER and not re.search("[\0\ud800-\udfff]", answer)
