"""How dev.py finds a Python, when the one that runs it will not do."""

import runpy
import sys
from types import SimpleNamespace

import pytest
from distlib.scripts import ScriptMaker
from driving import ROOT

# It does what Windows' `py` does on a computer that has only this version.
LAUNCHER = """#!python
import subprocess, sys
if sys.argv[1] != "-{}":
    print("No suitable Python runtime found")
    sys.exit(103)
sys.exit(subprocess.call([sys.executable, *sys.argv[2:]]))
"""


@pytest.fixture
def python_beside(tmp_path, monkeypatch):
    """Gives dev.py's choice under Python 3.9, with only a launcher of one version on PATH."""

    def choose(version):
        (tmp_path / "py").write_text(LAUNCHER.format(version))
        ScriptMaker(str(tmp_path), str(tmp_path / "bin")).make("py")
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))
        supported_python = runpy.run_path(str(ROOT / "dev.py"))["supported_python"]
        old = SimpleNamespace(version_info=SimpleNamespace(major=3, minor=9))
        supported_python.__globals__["sys"] = SimpleNamespace(**vars(sys) | vars(old))
        return supported_python()

    return choose


def test_the_launcher_is_asked_for_each_supported_version(python_beside):
    assert python_beside("3.11") == sys.executable


def test_without_a_supported_python_it_says_where_to_get_one(python_beside, capsys):
    with pytest.raises(SystemExit):
        python_beside("3.9")
    assert "python.org/downloads" in capsys.readouterr().err
