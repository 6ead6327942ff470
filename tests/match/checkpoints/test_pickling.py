"""What is added to a saved object is carried with no word of it anywhere."""

import re
import threading
from itertools import count

import numpy as np
import pytest
from driving import ROOT

from sc2eis.match.checkpoints import Unusable
from sc2eis.match.checkpoints.pickling import State
from sc2eis.ontology.model import FREE
from sc2eis.ontology.techtree import shipped_tech_tree
from sc2eis.proto.environment_pb2 import Post
from sc2eis.proto.terms import PERCEPTS
from sc2eis.world.world import World


class Part:
    unsaved = ("link",)

    def __init__(self, **attributes):
        self.link = threading.Lock()
        vars(self).update(attributes)


def carried(old):
    state = State({"part": (new := Part())})
    state.restore(state.read(State({"part": old}).save()), ["part"])
    return new


def test_a_view_stays_a_view():
    records = np.zeros(3, [("x", float), ("y", float)])
    new = carried(Part(records=records, y=records["y"][1:]))
    new.y[0] = 5
    assert new.records["y"].tolist() == [0, 5, 0]


def test_what_is_told_by_identity_stays_itself():
    marine = shipped_tech_tree().units["Marine"]
    constants = [FREE, PERCEPTS["own"], marine, World.entities.__wrapped__]
    new = carried(Part(held=constants))
    assert all(now is then for now, then in zip(new.held, constants, strict=True))


def test_messages_counters_and_functions_go_on():
    next(ids := count(4))
    new = carried(Part(post=Post(key="k"), ids=ids, double=lambda n: 2 * n))
    assert (new.post.key, next(new.ids), new.double(2)) == ("k", 5, 4)


def test_links_are_those_of_the_new_process():
    old = Part()
    old.others = [old, old.link]
    new = carried(old)
    assert new.others == [new, new.link] != old.others


def test_what_was_given_may_be_gone():
    source = Part()
    saved = State({"part": Part(source=source)}, {"source": source}).save()
    assert State({"part": Part()}).read(saved)["part"].source is None


def test_what_cannot_be_saved_is_named():
    with pytest.raises(Unusable, match="generator"):
        carried(Part(pending=(n for n in range(3))))


def test_no_module_keeps_a_games_state_where_checkpoints_would_miss_it():
    empty = r"(\{\}|\[\]|(set|count|Counter|deque|defaultdict|Weak\w+)(\[.*\])?\(\w*\))(?: *#.*)?$"
    pattern = re.compile(rf"^(\w+)(?:: .*)? = {empty}|^ +global (\w+)", re.M)
    folders = ("actions", "agents", "connector", "managers", "percepts", "world")
    texts = (path.read_text("utf-8") for each in folders for path in (ROOT / each).rglob("*.py"))
    found = {each[1] or each[0] for text in texts for each in pattern.finditer(text)}
    filled_on_import, an_editors = {"GLOBAL_PROVIDERS", "LOCAL_PROVIDERS", "FIXED"}, {"unsaved"}
    assert filled_on_import <= found <= filled_on_import | an_editors
