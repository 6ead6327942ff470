"""All that passes between a game and one page: what the page is shown, and what it may order."""

from collections import defaultdict
from collections.abc import AsyncGenerator
from itertools import count
from typing import Annotated, Any

from pydantic import BaseModel, Field

from ...proto import environment_pb2 as pb
from ...proto.actions_pb2 import Action
from ...viewer.recording.frames import FrameEncoder
from .blinding import Blinding
from .in_process_client import stream
from .person_host import Controls

Cell = Annotated[int, Field(ge=0, lt=2**16)]


class Order(BaseModel):
    """A button of the command card, pressed for some units."""

    units: Annotated[list[int], Field(max_length=1000)]
    verb: str
    product: str = ""
    target: int | None = None
    cell: tuple[Cell, Cell] | None = None
    queued: bool = False


class Relay:
    """A person's place at one game. It outlasts their pages, and so control groups do."""

    def __init__(self, controls: Controls, share: str, may_resign: bool = False) -> None:
        self.controls, self.share, self.may_resign = controls, share, may_resign
        self.away = 0  # loops for which no page was there
        # Real ids have gaps wherever a bot has made a manager.
        self._alias: dict[int, int] = defaultdict(count(1).__next__)
        self._blinding = Blinding(share, self._alias)  # of the latest page

    async def frames(self) -> AsyncGenerator[dict[str, Any], None]:
        """For one page. The first holds everything, and the others what has changed."""
        encoder, cards, card_of = FrameEncoder(minds=False), {}, {}
        blinding = self._blinding = Blinding(self.share, self._alias)
        async with stream(self.controls.side, pb.WatchRequest(**encoder.wishes)) as scenes:
            async for scene in scenes:
                controls, alias = self.controls, self._alias
                frame = encoder.frame(blinding.blinded(scene))
                frame["cards"] = {
                    key: [button._asdict() for button in card]
                    for key, card in controls.cards.items()
                    if cards.get(key) != card
                }
                holders = {alias[i]: key for i, key in controls.card_of.items() if i in alias}
                frame["holders"] = {i: key for i, key in holders.items() if card_of.get(i) != key}
                cards, card_of = cards | controls.cards, holders
                if controls.refusals:
                    frame["refused"] = controls.refusals.pop()
                yield frame
                await scenes.send(pb.WatchRequest())

    def obey(self, order: Order) -> None:
        """The page is told why, if no unit gets the order. Raises ValueError for a wrong aim."""
        if order.verb == "resign" and self.may_resign:
            self.controls.act_as_any(Action(forfeit={}))
        elif refusal := self._pass_on(order):
            self.controls.refusals.append(refusal)

    def _pass_on(self, order: Order) -> str | None:
        """Returns the reason if that cannot be done."""
        controls, known = self.controls, self._blinding.known
        target = known.get(order.target or 0)
        if order.target and not target:
            return "unknownTarget"
        if order.verb == "load" and target not in controls.card_of:
            return "notYours"
        units = [known[alias] for alias in dict.fromkeys(order.units) if alias in known]
        refusal = "wrongUnit" if controls.card_of.keys() & units else "notYours"
        for unit in units:
            if button := controls.button(unit, order.verb, order.product):
                controls.act(unit, button.action(target, order.cell, order.queued))
                refusal = None
            elif order.verb == "cancel" and unit in self._blinding.sites:
                controls.act_as_any(Action(cancel_unit={"id": unit}))
                refusal = None
        return refusal if units else "absent"
