"""Finds the bots in what students hand in. All is read into memory, and nothing is unpacked."""

from .bot_finding import Submission
from .reading import distinct, named, read_bot, read_bots, read_class

__all__ = ["Submission", "distinct", "named", "read_bot", "read_bots", "read_class"]
