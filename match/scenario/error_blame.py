"""Tells a condition's own errors from those that a bot has caused by what it sent.

A bot chooses its messages and posts, and how many actions it asks for. So an objective that reads
those has a control: a second agent, which gets no messages or posts and only so many actions.
"""

import re

WRITINGS = {"sent", "posts"}
ACTIONS = {"did", "refused"}
CONTROL_ACTIONS = 200  # of each kind in a frame
# SWI-Prolog's own words. What a bot sends has no variables, and so cannot cause the first.
_UNBOUND = "not sufficiently instantiated"
_CULPRIT = re.compile(r"(?:found|evaluable|Arithmetic:) `([a-z]\w*)[/'(]")


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def is_the_bot_s(error: str, control_has_erred: bool, unsent_words: set[str]) -> bool:
    """`unsent_words` are those of the scenario's Prolog that the bot has never sent."""
    message = error.partition("\n")[0]
    culprit = _CULPRIT.search(message)
    is_own = message.endswith(_UNBOUND) or (culprit and culprit[1] in unsent_words)
    return not (control_has_erred or is_own)
