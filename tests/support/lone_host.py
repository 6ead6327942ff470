"""A Prolog host with no connector, in a process of its own, since Prolog cannot start twice."""

from concurrent.futures import ProcessPoolExecutor

import preloaded

from sc2eis.agents.host import PrologHost
from sc2eis.agents.read_bot import load_bot
from sc2eis.proto import environment_pb2 as pb


def manager_frames(count, managers=("manager1",), tracing=0):
    """Those of a game in which nothing happens but the birth of these managers."""
    frames = [pb.Frame(loop=4 * n, tracing=tracing) for n in range(count)]
    ids = list(range(1, len(managers) + 1))
    for id_, name in zip(ids, managers, strict=True):
        frames[0].entities.add(id=id_, name=name, type=name, kinds=[name, "manager", "*"])
    frames[0].columns = f"[local(self,[1,2],{ids},[{ids},[{','.join(managers)}]],[])]"
    return frames


def answers(bot, frames):
    """For each frame, the reply and the inferences that its turns took."""
    found = elsewhere(_answers, bot, [frame.SerializeToString() for frame in frames])
    return [(pb.Reply.FromString(reply), work) for reply, work in found]


def arguments_read(bot):
    return elsewhere(_arguments_read, bot)


def elsewhere(function, *arguments):
    with ProcessPoolExecutor(1, preloaded.context()) as pool:
        return pool.submit(function, *arguments).result()


class _Stream:
    def __init__(self, host, frames):
        self.welcome, self.answers = pb.Welcome(seed=1), []
        self._host, self._frames, self._counted = host, frames, 0

    def __iter__(self):
        return map(pb.Frame.FromString, self._frames)

    def reply(self, reply):
        self.answers.append((reply.SerializeToString(), self._host.inferences - self._counted))
        self._counted = self._host.inferences


def _answers(bot, frames):
    host = PrologHost(load_bot(bot), lambda text: None)
    host.run(stream := _Stream(host, frames))
    return stream.answers


def _arguments_read(bot):
    return PrologHost(load_bot(bot), print).programs.reading.arguments()
