"""A person plays in the browser, as one more host."""

from .game import with_human

__all__ = ["with_human"]
