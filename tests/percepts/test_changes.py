"""Applying the changes always gives what a fresh snapshot would."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sc2eis.client.team import Percepts
from sc2eis.errors import UserError
from sc2eis.percepts.changes import Baseline
from sc2eis.percepts.columns import ColumnWriter, positions_read
from sc2eis.percepts.facts import Facts
from sc2eis.proto.environment_pb2 import Frame
from sc2eis.proto.terms import PERCEPTS

small = st.integers(0, 2)
GLOBALS = {
    PERCEPTS["own"]: st.tuples(small, st.sampled_from(["scv", "it's"]), small, small),
    PERCEPTS["creep"]: st.tuples(small, small),
}
LOCALS = {
    PERCEPTS["unit_loaded"]: st.tuples(small),
    PERCEPTS["nearest_enemy"]: st.tuples(small, small),
}
ENTITIES = (1, 2, 3)


def rows(row):
    return st.lists(row, max_size=3, unique=True).map(tuple)


# A percept that is left out of a frame is one that nobody subscribes to just then.
frames = st.tuples(
    st.fixed_dictionaries({}, optional={p: rows(row) for p, row in GLOBALS.items()}),
    st.fixed_dictionaries(
        {},
        optional={
            p: st.dictionaries(st.sampled_from(ENTITIES), rows(row)) for p, row in LOCALS.items()
        },
    ),
    st.booleans(),
)


def messages(baseline, globals_, locals_):
    frame = Frame()
    baseline.advance(
        {percept: Facts.of_rows(rows) for percept, rows in globals_.items()},
        {
            percept: Facts.of_rows((*row, entity) for entity, own in rows.items() for row in own)
            for percept, rows in locals_.items()
        },
    ).add_messages(frame.changes.add)
    return frame.changes


def held(holders):
    return {
        (entity, percept): {percept.row(fact) for fact in holder.all(percept.message_class)}
        for entity, holder in holders.items()
        for percept in (LOCALS if entity else GLOBALS)
    }


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(frames, max_size=8))
def test_changes_add_up_to_a_snapshot(history):
    baseline, holders = Baseline(), {entity: Percepts() for entity in (0, *ENTITIES)}
    for globals_, locals_, is_missed in history:
        if is_missed:  # by a slow host, so that it merges into the next
            continue
        for changes in messages(baseline, globals_, locals_):
            holders[changes.entity].apply(changes)
        expected = {(0, percept): set(globals_.get(percept, ())) for percept in GLOBALS}
        expected |= {(e, p): set(locals_.get(p, {}).get(e, ())) for e in ENTITIES for p in LOCALS}
        assert held(holders) == expected
        assert not messages(baseline, globals_, locals_)


def test_an_entitys_rows_need_not_stand_together():
    facts = Facts.of_rows([(10, 1), (20, 2), (30, 1)])
    assert facts.by_entity([0]) == {1: ((10,), (30,)), 2: ((20,),)}


def test_columns_hold_what_is_read_and_keep_their_order():
    own, in_range = PERCEPTS["own"], PERCEPTS["enemy_in_range"]
    read = positions_read({"own": ["type"], "enemyInRange": []})
    baseline, writer = Baseline(), ColumnWriter()

    def told(units, targets):
        facts = {own: Facts.of_rows(units)}, {in_range: Facts.of_rows(targets)}
        return writer.text(baseline.advance(*facts, read))

    assert told([(5, "scv", 1, 1)], [(8, 45, 5), (9, 45, 5), (8, 45, 6)]) == (
        "[keyed(own,[1, 2],[[5],[scv]]),local(enemyInRange,[],[5, 5, 6],[],[])]"
    )
    assert told([(5, "scv", 2, 2)], [(8, 40, 5), (7, 45, 5), (9, 45, 6)]) == "[]"
    assert told([(3, "it's", 0, 0), (5, "scv", 2, 2)], [(8, 40, 5)]) == (
        "[keyed(own,[1, 2],[[5, 3],[scv,'it\\'s']]),local(enemyInRange,[],[5],[],[6])]"
    )
    assert writer.whole(baseline) == (
        "[keyed(own,[1, 2, 3, 4],[[5, 3],[scv,'it\\'s'],[2, 0],[2, 0]]),"
        "local(enemyInRange,[1, 2],[5],[[8],[40]],[])]"
    )
    again = baseline.advance(baseline.globals_, baseline.locals_)  # as when tracing starts
    assert writer.text(again) == writer.whole(baseline)


@pytest.mark.parametrize("names", [{"own": ["colour"]}, {"owned": []}])
def test_an_argument_that_does_not_exist_is_refused(names):
    with pytest.raises(UserError, match="no percept own"):
        positions_read(names)
