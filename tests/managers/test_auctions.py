"""Reading auctions from the toolkit's messages."""

import pytest

from sc2eis.managers.auction_tracker import Auctions

TASK = r"""say('a),\'b\\',"[c",{d,e},[f,(g,h)],'\x7F\',')','\177\',')')"""
TICKET = f"ticket(1,7,{TASK},[9])"


def test_a_delegated_task_has_a_round_at_each_level():
    talk = [
        (1, "commandCenter", f"auction(call({TICKET}))"),
        (2, 1, f"auction(bid({TICKET},-0.5))"),
        (1, 2, f"auction(award({TICKET},[],3.5))"),
        (2, 1, "auction(news(7,passed(2)))"),
        (2, "scv", f"auction(call({TICKET}))"),
        (3, 2, f"auction(bid({TICKET},1r4))"),
        (4, 1, f"auction(bid({TICKET},1.0e+20))"),
        (2, 3, f"auction(award({TICKET},[],4.5))"),
        (3, 5, "auction(news(7,failed))"),  # of another origin's ticket
        (3, 1, "auction(news(7,acted))"),
    ]
    auctions = Auctions()
    assert [news for message in talk for news in auctions.hear(*message)] == [
        {"round": 0, "auctioneer": 1, "task": TASK},
        {"round": 0, "bidder": 2, "value": -0.5},
        {"round": 0, "winner": 2},
        {"round": 1, "auctioneer": 2, "task": TASK},
        {"round": 1, "bidder": 3, "value": 0.25},
        {"round": 0, "bidder": 4, "value": 1e20},
        {"round": 1, "winner": 3},
        {"round": 0, "outcome": "under way"},
        {"round": 1, "outcome": "under way"},
    ]


@pytest.mark.parametrize(
    "text",
    [
        "auction(",
        "auction(open)",
        "auction(call(me))",
        f"auction(call({TICKET}),now)",
        f"auction(bid({TICKET},plenty))",
        f"auction(bid({TICKET},1r0))",
        f"auctions(call({TICKET}))",
    ],
)
def test_a_bots_own_message_is_no_news(text):
    auctions = Auctions()
    assert auctions.hear(1, "scv", f"auction(call({TICKET}))")
    assert auctions.hear(2, 1, text) == []
