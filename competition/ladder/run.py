"""What AI Arena starts, at the root of an entry: beside sc2eis, SWI-Prolog and the bot."""
# pyright: reportMissingImports=false

import os
import platform
from pathlib import Path

if __name__ == "__main__":
    entry = Path(__file__).resolve().parent
    # On another system, where an entry is only tried, the installed SWI-Prolog has to serve.
    if (platform.system(), platform.machine()) == ("Linux", "x86_64"):
        os.environ["LIBSWIPL_PATH"] = str(entry / "swipl" / "libswipl.so")
        os.environ["SWI_HOME_DIR"] = str(entry / "swipl")

    from sc2eis.match.processes.process_settings import tune_process

    tune_process()

    from sc2eis.competition.ladder.playing import main

    main(entry)
