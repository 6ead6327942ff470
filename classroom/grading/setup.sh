#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

apt-get update
python=python3
if grep -q jammy /etc/os-release; then
    # Ubuntu 22.04 has Python 3.10 and SWI-Prolog 8. Gradescope itself needs python3 left alone.
    apt-get install -y software-properties-common
    add-apt-repository -y ppa:deadsnakes/ppa
    add-apt-repository -y ppa:swi-prolog/stable
    python=python3.12
fi
apt-get install -y --no-install-recommends "$python-venv" swi-prolog-nox

"$python" -m venv /autograder/venv
/autograder/venv/bin/pip install --no-cache-dir -r /autograder/source/requirements.txt
/autograder/venv/bin/python -m compileall -q /autograder/source/sc2eis
PYTHONPATH=/autograder/source /autograder/venv/bin/python -m sc2eis arena compile
useradd --system sc2eis
chmod -R a+rX /autograder/source

# Fail the build, and not a student's run, if Prolog cannot start.
PYTHONPATH=/autograder/source /autograder/venv/bin/python -c \
    'from sc2eis.agents.runtime.prolog import Runtime; Runtime()'
