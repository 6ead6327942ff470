"""A battle as a picture, and as text. North is up."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..arena import LOW_GROUND, VOID
from ..arena.battles.battle import Battle
from ..ontology.model import UnitType
from ..ontology.techtree import shipped_type

if TYPE_CHECKING:
    from PIL.Image import Image

_PIXELS = 512  # of the longer side
_GROUND, _BLOCKED = (226, 222, 208), (60, 62, 70)
_ALLY, _ENEMY = (0, 114, 178), (213, 94, 0)


def picture(battle: Battle, types: Sequence[str]) -> "Image":
    """A unit's disc is filled as far round as it has health and shield left."""
    from PIL import Image, ImageDraw

    blocked = _blocked(battle)
    scale = _PIXELS // max(blocked.shape)
    cells = np.array([_GROUND, _BLOCKED], np.uint8)[blocked]
    image = Image.fromarray(cells.repeat(scale, 0).repeat(scale, 1))
    draw = ImageDraw.Draw(image)
    for is_ally, unit, at, share in _living(battle, types):
        x, y, radius = at.real * scale, image.height - at.imag * scale, unit.radius * scale
        box, colour = (x - radius, y - radius, x + radius, y + radius), _ALLY if is_ally else _ENEMY
        draw.ellipse(box, "white", colour)
        draw.pieslice(box, -90, 360 * share - 90, colour)
    return image


def text_picture(battle: Battle, types: Sequence[str]) -> str:
    """A unit is its type's initial: a capital for an ally."""
    cells = np.where(_blocked(battle), VOID, LOW_GROUND)
    for is_ally, unit, at, _ in _living(battle, types):
        cells[-1 - int(at.imag), int(at.real)] = unit.name[0] if is_ally else unit.atom[0]
    return "\n".join([*map(" ".join, cells), f"Step {battle.steps}"])


def _blocked(battle: Battle) -> np.ndarray:
    return battle.field("blocked")[: int(battle.size.imag), : int(battle.size.real)][::-1]


def _living(
    battle: Battle, types: Sequence[str]
) -> Iterator[tuple[bool, UnitType, complex, float]]:
    for army in battle.enemies, battle.allies:
        for unit in army.fighters[: army.count]:
            if unit.health:
                share = (unit.health + unit.shield) / (unit.health_max + unit.shield_max)
                yield army is battle.allies, shipped_type(types[unit.role]), unit.position, share
