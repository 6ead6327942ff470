"""A policy's file: a network's weights as JSON, which holds no code and needs no library."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ...agents.bots.files import LARGEST_FILE, read_source
from ...agents.bots.mistakes import BotError, Mistake, Source
from ...arena.battles.layout import Layout
from ...errors import UserError

_ACTIVATIONS = {"tanh": np.tanh, "relu": lambda values: np.maximum(values, 0)}


class _Form(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    version: Literal[1]
    layout: Layout
    activation: Literal["tanh", "relu"]
    layers: list[tuple[list[list[float]], list[float]]] = Field(min_length=1)


class Policy:
    """Dense layers that all agents share. Each has weights by output and input, and biases."""

    def __init__(
        self, layout: Layout, layers: Iterable[tuple[Any, Any]], activation: str = "tanh"
    ) -> None:
        """Raises ValueError unless they lead from the layout's observation to its actions."""
        if activation not in _ACTIVATIONS:
            raise ValueError(f"the activation is one of {', '.join(_ACTIVATIONS)}")
        self.layout, self._activation = layout, activation
        self._layers = [(np.array(w, np.float32), np.array(b, np.float32)) for w, b in layers]
        size = layout.observation_size
        for number, (weights, biases) in enumerate(self._layers, 1):
            if biases.ndim != 1 or weights.shape != (len(biases), size):
                shapes = f"{weights.shape} and {biases.shape}"
                raise ValueError(f"layer {number} has the shapes {shapes}, for {size} inputs")
            if not (np.isfinite(weights).all() and np.isfinite(biases).all()):
                raise ValueError(f"layer {number} has a weight that is not a number")
            size = len(biases)
        if size != layout.action_count:
            raise ValueError(f"it gives {size} values, for {layout.action_count} actions")

    def __call__(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        """For each agent, the allowed action with the highest value."""
        values = observations
        for number, (weights, biases) in enumerate(self._layers):
            inputs = _ACTIVATIONS[self._activation](values) if number else values
            values = inputs @ weights.T + biases
        return np.where(masks, np.nan_to_num(values), -np.inf).argmax(-1)

    def save(self, path: str | PathLike[str]) -> None:
        def shortest(values: np.ndarray) -> Any:
            return values.astype(str).astype(float).tolist()

        form = {"version": 1, "layout": asdict(self.layout), "activation": self._activation}
        form["layers"] = [[*map(shortest, layer)] for layer in self._layers]
        if len(text := json.dumps(form, separators=(",", ":"))) >= LARGEST_FILE:
            limit = f"a bot's file may have {LARGEST_FILE // 2**20} MB, or about 80,000 weights"
            raise UserError(f"This policy is too large to save: {limit}.")
        Path(path).write_text(f"{text}\n", encoding="utf-8")

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls.of(read_source(Path(path).parent, Path(path).name))

    @classmethod
    def of(cls, source: Source) -> Self:
        """Raises BotError."""
        try:
            form = _Form.model_validate_json(source.text)
            return cls(form.layout, form.layers, form.activation)
        except ValidationError as errors:
            error = errors.errors()[0]
            why = ": ".join([*map(str, error["loc"][:2]), error["msg"]])
        except ValueError as error:
            why = str(error)
        message = f"{source.path} is not a policy: {why}"
        raise BotError(Mistake(message, "write it with Policy.save; see docs/learning.md"))
