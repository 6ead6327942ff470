"""What is drawn in the game's own window: agents' labels and the overlays of the Settings."""

from s2clientprotocol import common_pb2, debug_pb2

from ...proto.environment_pb2 import Settings
from ...world.world import World

_CHOKEPOINT = debug_pb2.Color(r=255, g=64, b=64)


def drawing(
    world: World,
    settings: Settings,
    labels: dict[int | tuple[int, int], str],
) -> debug_pb2.DebugDraw:
    draw = debug_pb2.DebugDraw()

    def above(x: float, y: float) -> common_pb2.Point:
        z = (int(world.terrain.elevation[int(y), int(x)]) - 127) / 8
        return common_pb2.Point(x=x, y=y, z=z + 0.5)

    on_screen = []
    for place, text in labels.items():
        if isinstance(place, tuple):
            draw.text.add(text=text, world_pos=above(*place))
        elif unit := world.roster.get(place):
            draw.text.add(text=text, world_pos=above(*unit.point))
        else:
            on_screen.append(text)
    if on_screen:
        draw.text.add(text="\n".join(on_screen), virtual_pos=common_pb2.Point(x=0.01, y=0.05))
    if settings.draw_unitinfo:
        for unit in world.own.values():
            order = unit.orders[0].ability.atom if unit.orders else "idle"
            draw.text.add(text=f"\n{unit.type.atom}{unit.id} {order}", world_pos=above(*unit.point))
    if settings.draw_mapinfo:
        for region in world.terrain.regions:
            draw.text.add(text=f"region {region.id}", world_pos=above(*region.centre))
        for base in world.terrain.bases:
            draw.spheres.add(p=above(*base.centre), r=2.5)
        for one, other in (chokepoint.ends for chokepoint in world.terrain.chokepoints):
            draw.lines.add(color=_CHOKEPOINT, line=debug_pb2.Line(p0=above(*one), p1=above(*other)))
    return draw
