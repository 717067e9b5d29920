import os
import subprocess
import sys
from pathlib import Path

HANGS_AFTER_FAILING = """
import threading
import pytest

@pytest.fixture
def never_closes():
    yield
    threading.Event().wait()

def test_fails(never_closes):
    assert False
"""


def test_a_teardown_that_hangs_after_a_failure_ends_with_its_stack(tmp_path):
    (tmp_path / "test_hang.py").write_text(HANGS_AFTER_FAILING)
    environment = {
        "CI": "true",
        "PYTHONPATH": str(Path(__file__).parents[1]),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.time_limit", "-o", "ci_time_limit=2"],
        cwd=tmp_path,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert run.returncode == 1
    assert "in never_closes" in run.stderr
