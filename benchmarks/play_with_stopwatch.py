"""`sc2eis play` with a stopwatch on each stage of the connector. Prints their totals as JSON."""

import atexit
import json
import sys
import time
from collections import defaultdict
from typing import Any

from sc2eis.actions.dispatch import Dispatcher
from sc2eis.cli.main import main
from sc2eis.connector.replies import Replies
from sc2eis.connector.service.flow_control import FlowControl
from sc2eis.connector.service.host import Host
from sc2eis.world.world import World

samples: dict[str, list[float]] = defaultdict(list)


def time_stage(stage: str, owner: type, name: str) -> None:
    method = getattr(owner, name)

    def timed(*arguments: Any, **keywords: Any) -> Any:
        started = time.perf_counter()
        result = method(*arguments, **keywords)
        samples[stage].append(time.perf_counter() - started)
        return result

    setattr(owner, name, timed)


def time_host() -> None:
    ask, answer = FlowControl.ask, FlowControl.answer

    def asked(self: FlowControl, question: Any) -> None:
        samples["bytes"].append(question.ByteSize())
        ask(self, question)

    def answered(self: FlowControl, reply: Any) -> None:
        samples["gRPC and the Prolog host"].append(time.monotonic() - self.asked_at)
        answer(self, reply)

    FlowControl.ask, FlowControl.answer = asked, answered  # pyright: ignore[reportAttributeAccessIssue]


if __name__ == "__main__":
    time_stage("Read the observation", World, "update")
    time_stage("Percepts and their changes", Host, "send_frame")
    time_host()
    time_stage("Check the actions", Replies, "apply")
    time_stage("Build the request", Dispatcher, "request")
    atexit.register(lambda: print(json.dumps(samples), file=sys.stdout))
    main()
