"""A person's host: it knows what their units can do, and passes their orders on."""

from collections import deque
from collections.abc import Callable, Sequence

from ...connector.replies import PERSON
from ...match.side import Side
from ...proto import environment_pb2 as pb
from ...proto.actions_pb2 import Action
from ...proto.terms import PERCEPT_NAMES, REASON_ATOMS
from .command_cards import CANCEL, Button, Cards
from .in_process_client import stream

MOST_ACTS = 2000  # in one frame, which is several orders to the largest army


class Controls:
    def __init__(self, side: Side, kinds: Sequence[str], suffix: str = "") -> None:
        self.side, self.name = side, PERSON + suffix
        self._attach = pb.Attach(name=self.name, controls=kinds, free=True, overrides=True)
        self._attach.ignored["*"].names.extend(PERCEPT_NAMES)  # its page follows a Watch stream
        self.cards: dict[str, list[Button]] = {}
        self.card_of: dict[int, str] = {}  # for each of its units, a key of `cards`
        self.refusals: deque[str] = deque(maxlen=1)  # the latest reason, until a page takes it
        self._units: dict[int, pb.Readiness] = {}
        self._stock, self._reply = pb.Stock(), pb.Reply()

    async def run(self, on_frame: Callable[[int], None] = lambda loop: None) -> None:
        """Answers each frame at once, with the orders that have come since the last."""
        cards = Cards(())
        async with stream(self.side, pb.HostMessage(attach=self._attach)) as messages:
            async for message in messages:
                if message.HasField("welcome"):
                    cards = Cards(message.welcome.capabilities)
                elif message.HasField("frame"):
                    reply, self._reply = self._reply, pb.Reply()
                    await messages.send(pb.HostMessage(reply=reply))
                    self._take_in(message.frame, cards)
                    on_frame(message.frame.loop)

    def button(self, unit: int, verb: str, product: str) -> Button | None:
        card = self.cards[self.card_of[unit]] if unit in self.card_of else ()
        return next((each for each in card if (each.verb, each.product) == (verb, product)), None)

    def act(self, unit: int, action: Action) -> None:
        if len(self._reply.acts) < MOST_ACTS:
            self._reply.acts.add(entity=unit, actions=[action])

    def act_as_any(self, action: Action) -> None:
        """For an action of the whole side, which a person can take with no unit at all."""
        self.act(min(self._units, default=0), action)

    def _take_in(self, frame: pb.Frame, cards: Cards) -> None:
        cards.learn(frame.capabilities)
        self.refusals.extend(REASON_ATOMS.get(each.reason, "absent") for each in frame.refusals)
        if frame.HasField("stock"):
            self._stock = frame.stock
        self._units |= {unit.entity: unit for unit in frame.readiness}
        for entity in frame.deleted:
            self._units.pop(entity, None)
        self.card_of = {
            id_: f"{unit.form} {unit.addon} {bool(unit.queue)}" for id_, unit in self._units.items()
        }
        holders = {key: self._units[id_] for id_, key in self.card_of.items()}
        self.cards = {key: cards.of(unit, self._stock) for key, unit in holders.items()}
        self.cards["site"] = [CANCEL]  # for an unfinished building, which is no entity
