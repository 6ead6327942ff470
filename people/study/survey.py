"""The questions that follow each round."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ...match.scenario.toml_reading import Table, objection, read_form
from ..play.questions import Question

DEFAULT = Path(__file__).with_name("survey.toml")
SURVEY = "survey"  # its name among a study's texts
VERDICT, HUMAN, BOT = "verdict", "human", "bot"


class Survey(Table):
    version: Literal[1] = 1
    questions: Annotated[list[Question], Field(max_length=50)]

    @model_validator(mode="after")
    def _check(self) -> Self:
        names = [question.name.lower() for question in self.questions]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise objection(f"two questions are named {twice}", "rename one", "questions")
        if not any(q.name == VERDICT and q.choices.keys() == {HUMAN, BOT} for q in self.questions):
            raise objection(
                f"the report needs a question named {VERDICT}, with the choices {HUMAN} and {BOT}",
                f'give it choices = {{ {HUMAN} = "A person", {BOT} = "A bot" }}',
                "questions",
            )
        return self

    def about(self, role: str) -> list[Question]:
        return [
            question.model_copy(update={"text": question.text.replace("{role}", role)})
            for question in self.questions
        ]


def load_survey(path: Path | None) -> Survey:
    return read_form(path or DEFAULT, Survey)[0]
