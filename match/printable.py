"""Makes what a bot has written safe to show."""

import re

_UNFIT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def fit(text: str) -> str:
    """For XML or a terminal."""
    return _UNFIT.sub(" ", text)
