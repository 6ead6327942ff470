"""What keeps a frame down to its news."""

from typing import Any

Frame = dict[str, Any]


def fields_of(message: Any) -> dict[str, Any]:
    return {field.name: getattr(message, field.name) for field in message.DESCRIPTOR.fields}


def update(known: dict[Any, Any], now: dict[Any, Any]) -> dict[Any, Any]:
    """Returns what was news."""
    news = {key: value for key, value in now.items() if known.get(key) != value}
    known.update(news)
    return news


def without_empties(parts: Frame) -> Frame:
    return {key: value for key, value in parts.items() if value}
