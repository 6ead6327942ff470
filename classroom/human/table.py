"""All that passes between a game and one page: what the page is shown, and what it may order."""

from collections import defaultdict
from collections.abc import AsyncGenerator
from itertools import count
from typing import Annotated, Any

from pydantic import BaseModel, Field

from ...proto import environment_pb2 as pb
from ...proto.actions_pb2 import Action
from ...proto.terms import REASON_ATOMS
from ...viewer.film import Film
from . import shares
from .controls import Controls
from .streams import stream

# A list of what is shown, so that nothing that is added to a Scene reaches a page unasked.
_SHOWN = ("loop", "terrain", "units", "moves", "gone", "sight", "figures")
# A bot's waiting orders would show here before its units obey them, and a person's never do.
_PLANS = ("order", "target", "target_x", "target_y", "queue", "queue_progress")
Cell = Annotated[int, Field(ge=0, lt=2**16)]


class Order(BaseModel):
    """A button of the command card, pressed for some units."""

    units: Annotated[list[int], Field(max_length=1000)]
    verb: str
    product: str = ""
    target: int | None = None
    cell: tuple[Cell, Cell] | None = None
    queued: bool = False


class Table:
    """A person's place at one game. It outlasts their pages, and so control groups do."""

    def __init__(self, controls: Controls, share: str, may_resign: bool = False) -> None:
        self.controls, self.share, self.may_resign = controls, share, may_resign
        self.away = 0  # loops for which no page was there
        self._alias: dict[int, int] = defaultdict(count(1).__next__)
        self._known: dict[int, int] = {}  # the real id of each unit on the page's map, by alias
        self._sites: set[int] = set()  # the person's unfinished buildings

    async def frames(self) -> AsyncGenerator[dict[str, Any], None]:
        """For one page. The first holds everything, and the others what has changed."""
        film, cards, card_of = Film(minds=False), {}, {}
        self._known, self._sites = {}, set()
        async with stream(self.controls.side, pb.WatchRequest(**film.wishes)) as scenes:
            async for scene in scenes:
                controls, alias = self.controls, self._alias
                frame = film.frame(self._censored(scene))
                frame["cards"] = {
                    key: [button._asdict() for button in card]
                    for key, card in controls.cards.items()
                    if cards.get(key) != card
                }
                holders = {alias[i]: key for i, key in controls.card_of.items() if i in alias}
                frame["holders"] = {i: key for i, key in holders.items() if card_of.get(i) != key}
                cards, card_of = cards | controls.cards, holders
                if controls.refusals:
                    frame["refused"] = REASON_ATOMS.get(controls.refusals.pop().reason, "absent")
                yield frame
                await scenes.send(pb.WatchRequest())

    def obey(self, order: Order) -> None:
        """Ignores whatever is not this person's to order. Raises ValueError for a wrong aim."""
        controls, target = self.controls, self._known.get(order.target or 0)
        if order.target and not target:
            return
        if order.verb == "load" and target not in controls.card_of:
            return
        if order.verb == "resign" and self.may_resign:
            controls.act_as_any(Action(forfeit={}))
        for unit in filter(None, map(self._known.get, dict.fromkeys(order.units))):
            if button := controls.button(unit, order.verb, order.product):
                controls.act(unit, button.action(target, order.cell, order.queued))
            elif order.verb == "cancel" and unit in self._sites:
                controls.act_as_any(Action(cancel_unit={"id": unit}))

    def _censored(self, whole: pb.Scene) -> pb.Scene:
        scene = pb.Scene(**{f.name: value for f, value in whole.ListFields() if f.name in _SHOWN})
        alias = self._alias  # real ids have gaps wherever a bot has made a manager
        for unit in scene.units:
            if unit.side == "self" and not shares.includes(self.share, unit.type):
                unit.side = "partner"
                for field in _PLANS:
                    unit.ClearField(field)
            is_site = unit.side == "self" and unit.group == "building" and unit.progress < 1
            (self._sites.add if is_site else self._sites.discard)(unit.id)
            self._known[alias[unit.id]] = unit.id
        for unit in scene.units:
            unit.id, unit.target = alias[unit.id], alias.get(unit.target, -1)
        scene.moves[::3] = [alias[int(id_)] for id_ in scene.moves[::3]]
        scene.gone[:] = [alias[id_] for id_ in scene.gone]
        for gone in scene.gone:
            del self._known[gone]
        return scene
