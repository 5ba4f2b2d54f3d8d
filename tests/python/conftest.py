import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def command_line():
    """Runs the program, and returns its JSON."""
    program = os.environ.get("LONGBAR", ROOT / "build" / "longbar")
    if not Path(program).exists():
        pytest.skip("the program is not built")

    def run(*words):
        return json.loads(subprocess.check_output([program, *map(str, words), "--json"]))

    return run


@pytest.fixture
def root():
    return ROOT
