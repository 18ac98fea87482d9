"""Wall time and peak memory of whole processes, and ratios held against their targets."""

import os
import platform
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

KNIGHT = Path(__file__).parent / "../../shared/assets/characters/kaykit_knight.glb"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def blender_job(*files: str, script: str = "blender_round_trip.py") -> list[str]:
    """Debian's Blender takes the first Python on the PATH for its own, so it gets the system's PATH."""
    path = str(Path(__file__).parent / script)
    blender = ["env", f"PATH={os.defpath}", shutil.which("blender") or "blender", "-b", "--factory-startup"]
    return [*blender, "--python-exit-code", "1", "--python", path, "--", *files]


def run_once(command: list[str], code: int = 0) -> Cost:
    """GNU time starts the job, since a child of this script would count the script's memory as its own."""
    with tempfile.NamedTemporaryFile("r") as log:
        start = time.perf_counter()
        result = subprocess.run(["time", "-f", "%M", "-o", log.name, *command], capture_output=True, check=False)
        seconds = time.perf_counter() - start
        if result.returncode not in (0, code):
            output = (result.stdout + result.stderr).decode(errors="replace")[-2000:]
            raise SystemExit(f"{' '.join(command)} ended with {result.returncode}:\n{output}")
        return Cost(seconds, int(log.read().split()[-1]) * 1024 / 1e6)


def measure(jobs: dict[str, list[str]], rounds: int, code: int = 0) -> dict[str, Cost]:
    """The jobs take turns, so that a busy moment falls on all of them alike. `code` is a second good exit code."""
    runs = [{name: run_once(command, code) for name, command in jobs.items()} for _ in range(rounds)]
    return {
        name: Cost(
            statistics.median(run[name].seconds for run in runs),
            statistics.median(run[name].megabytes for run in runs),
        )
        for name in jobs
    }


def processor() -> str:
    details = Path("/proc/cpuinfo")
    match = re.search(r"model name\s*: (.*)", details.read_text(encoding="utf-8")) if details.exists() else None
    return match[1] if match else platform.machine()


class Table:
    def __init__(self) -> None:
        self.all_met = True

    def at_most(self, name: str, ratio: float, limit: float) -> None:
        self._row(name, ratio, f"at most {limit}", ratio <= limit)

    def at_least(self, name: str, ratio: float, limit: float) -> None:
        self._row(name, ratio, f"at least {limit}", ratio >= limit)

    def _row(self, name: str, ratio: float, target: str, is_met: bool) -> None:
        print(f"  {name:<46}{ratio:>8.2f}×  {target:<14}{'met' if is_met else 'MISSED'}")
        self.all_met &= is_met
