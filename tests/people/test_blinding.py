"""What a person's page learns of a partner."""

from collections import defaultdict
from itertools import count

from sc2eis.people.play.blinding import Blinding
from sc2eis.proto.environment_pb2 import Scene
from sc2eis.viewer.recording.frames import FrameEncoder


def unit(id_, type_, x, **fields):
    return Scene.Unit(id=id_, type=type_, side="self", x=x, y=1, **fields)


def frame_after(scene):
    """For a person who has the SCV, beside a partner with three marines."""
    blinding, encoder = (
        Blinding("economy", defaultdict(count(1).__next__)),
        FrameEncoder(minds=False),
    )
    first = Scene(units=[*(unit(id_, "marine", 1) for id_ in (5, 6, 7)), unit(9, "scv", 1)])
    encoder.frame(blinding.blinded(first))
    return encoder.frame(blinding.blinded(scene))


def test_a_partner_s_new_order_leaves_no_trace():
    ordered = [unit(5, "marine", 2, order="attack", target=9), unit(7, "marine", 1, order="hold")]
    frame = frame_after(Scene(units=ordered, moves=[6, 3, 1]))
    assert frame == frame_after(Scene(moves=[5, 2, 1, 6, 3, 1]))
    assert (frame["moves"], "units" in frame) == ([1, 10, 0, 2, 20, 0], False)


def test_wounds_and_the_person_s_own_orders_are_shown():
    units = [
        unit(5, "marine", 1, health=3, order="hold"),
        unit(9, "scv", 2, order="repair", target=5),
    ]
    assert frame_after(Scene(units=units))["units"] == [
        {"id": 1, "health": 3},
        {"id": 4, "x": 20, "order": "repair", "target": 1},
    ]
