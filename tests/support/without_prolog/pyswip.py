"""Stands in for pyswip on a computer without SWI-Prolog, and notes that it was wanted."""

import os
from pathlib import Path

Path(os.environ["SC2EIS_PROLOG_WANTED"]).touch()
raise ImportError("SWI-Prolog not found")
