"""The whole state of a match before one frame, from which it can go on."""

from ...ontology.model import LOOPS_PER_SECOND

EVERY = round(30 * LOOPS_PER_SECOND)  # loops


class Unusable(Exception):
    """Why there is no checkpoint to go on from, as the end of a sentence."""
