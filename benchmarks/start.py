"""From starting an installed wheel to its first page, and the memory that it then holds.

Run it with `python -m benchmarks.start`. It installs the checkout into a new virtual environment.
"""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from benchmarks import rig
from tests.serving import ROOT, Served, environment

STARTS = 5
# Long enough for the schedule to have loaded, and run twice.
IDLE_SECONDS = 8


def install(folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pins = ROOT / "constraints.txt"
    subprocess.run([folder / "bin/pip", "install", "-q", "-c", pins, ROOT], check=True, env=plain())
    return folder / "bin/turnkeeper"


def plain() -> dict[str, str]:
    return environment(PYTHONPATH="")


def start(program: Path, data: Path, idle_seconds: int = 0) -> tuple[float, float]:
    """The seconds to the first page's last byte, and the MiB held after idling."""
    began = time.perf_counter()
    command = [program, "serve", "--port", "0", "--data-dir", data]
    with subprocess.Popen(command, env=plain(), stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            with urlopen(Served(process, process.stdout.readline()).url) as page:
                assert b"</html>" in page.read()
            seconds = time.perf_counter() - began
            time.sleep(idle_seconds)
            return seconds, rig.memory(process.pid)
        finally:
            process.terminate()


def main() -> None:
    program, data = install(rig.DATA / "venv"), rig.DATA / "fresh"
    for kind in ("First start, on no data", "A later start"):
        times = []
        for idle_seconds in [0] * (STARTS - 1) + [IDLE_SECONDS]:
            if kind.startswith("First"):
                shutil.rmtree(data, ignore_errors=True)
            seconds, memory = start(program, data, idle_seconds)
            times.append(seconds)
        rig.report(f"{kind}, to the first page: median", median(times), "s", 3)
        rig.report("  Idle memory", memory, "MiB", 110)
    rig.report_load()


if __name__ == "__main__":
    main()
