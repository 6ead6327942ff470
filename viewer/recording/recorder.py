"""Follows each side of a match, and writes a recording."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from ...client import ClientError, Environment
from ...errors import Fault
from ...proto import environment_pb2 as pb
from .file import Writer
from .frames import FrameEncoder


def record(
    path: Path,
    header: dict[str, Any],
    sides: Sequence[tuple[str, str]],
    minds: bool,
    on_ready: Callable[[], None],
) -> None:
    """`sides` have an address and a token. There is no file until the game has begun."""
    encoder = FrameEncoder(minds)
    with ExitStack() as stack:
        own, *rivals = (stack.enter_context(Environment(*side)) for side in sides)
        scenes = _to_the_end(
            own.watch(stepped=True, by_second=True, inputs=minds, **encoder.wishes)
        )
        blind = pb.WatchRequest.BLIND
        theirs = [r.watch(stepped=True, by_second=True, inputs=True, view=blind) for r in rivals]
        on_ready()
        if (first := next(scenes, None)) is None:
            return
        try:
            with Writer(path, header) as writer, ThreadPoolExecutor() as pool:
                for stream in theirs:
                    pool.submit(_record_rival, writer, _to_the_end(stream))
                try:
                    for scene in chain([first], scenes):
                        _add_inputs(writer, 0, scene)
                        writer.add_frame(encoder.frame(scene))
                except BaseException:
                    stack.close()  # or the rival's thread would never end
                    raise
        except OSError as error:
            raise Fault(f"Cannot write {path}: {error.strerror}.") from None


def _record_rival(writer: Writer, scenes: Iterator[pb.Scene]) -> None:
    for scene in scenes:
        _add_inputs(writer, 1, scene)


def _add_inputs(writer: Writer, side: int, scene: pb.Scene) -> None:
    if scene.HasField("inputs"):
        writer.add_inputs(side, scene.loop, scene.inputs)


def _to_the_end(scenes: Iterator[pb.Scene]) -> Iterator[pb.Scene]:
    """If the match is broken off, the connector says why."""
    with suppress(ClientError):
        yield from scenes
