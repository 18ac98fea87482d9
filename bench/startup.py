#!/usr/bin/env python3
"""Times the window to its first picture of a model, beside Blender's import: startup.py RIGSTEP [MODEL]."""

import mmap
import os
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from measure import KNIGHT, Table, blender_job, processor, run_once

ROUNDS = 5
IDLE_SECONDS = 5
PATIENCE_SECONDS = 120
# Where the viewport frames a model in a fresh window of 1400 by 900, clear of any text.
MIDDLE = [(x, y) for x in range(600, 780, 4) for y in range(120, 300, 4)]
LIGHT = 120  # More green than the backdrop has.

Pixels = dict[tuple[int, int], int]


class Screen:
    """An X server's memory, which Xvfb keeps in a file in the XWD format."""

    def __init__(self, display: str, folder: Path) -> None:
        self.display = display
        with (folder / "Xvfb_screen0").open("rb") as file:
            self._memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = struct.unpack_from(">20I", self._memory)
        self._start: int = header[0] + 12 * header[19]
        self._stride: int = header[12]

    def green(self, x: int, y: int) -> int:
        return self._memory[self._start + y * self._stride + 4 * x + 1]

    def light_pixels(self) -> Pixels:
        return {point: self.green(*point) for point in MIDDLE if self.green(*point) > LIGHT}

    def shows(self, picture: Pixels) -> bool:
        """Not every pixel, since the first frame's edges may not be smoothed."""
        return sum(abs(self.green(*point) - green) < 12 for point, green in picture.items()) > 0.8 * len(picture)


@contextmanager
def running(command: list[str], environment: dict[str, str] | None = None) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def window(command: list[str], screen: Screen, scratch: Path) -> AbstractContextManager["subprocess.Popen[str]"]:
    own = {"XDG_CONFIG_HOME": str(scratch), "XDG_STATE_HOME": str(scratch), "DISPLAY": screen.display}
    alone = {"GDK_BACKEND": "x11", "GTK_A11Y": "none", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    return running(command, os.environ | own | alone)


def wait_until(condition: Callable[[], bool], what: str) -> None:
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while not condition():
        if time.perf_counter() > deadline:
            raise SystemExit(f"Gave up waiting until {what}")
        time.sleep(0.005)


def processor_seconds(process: int) -> float:
    """Of all its threads, to the nanosecond."""
    threads = Path(f"/proc/{process}/task").iterdir()
    return sum(int((thread / "schedstat").read_text(encoding="ascii").split()[0]) for thread in threads) / 1e9


def look_and_idle(command: list[str], screen: Screen, scratch: Path) -> tuple[Pixels, float]:
    """The model as the window shows it at rest, and the share of a processor that the window then uses."""
    with window(command, screen, scratch) as process:
        wait_until(lambda: len(screen.light_pixels()) > len(MIDDLE) / 10, "the model is on screen")
        time.sleep(IDLE_SECONDS)
        before = processor_seconds(process.pid)
        time.sleep(IDLE_SECONDS)
        return screen.light_pixels(), max(processor_seconds(process.pid) - before, 0) / IDLE_SECONDS


def time_to_picture(command: list[str], screen: Screen, scratch: Path, picture: Pixels) -> float:
    wait_until(lambda: not screen.light_pixels(), "the last window has gone")
    start = time.perf_counter()
    with window(command, screen, scratch):
        wait_until(lambda: screen.shows(picture), "the model is on screen")
        return time.perf_counter() - start


def time_to_import(model: str) -> float:
    """Until Blender says that it has imported, so that its exit does not count against it."""
    start = time.perf_counter()
    with running(blender_job(model)) as process:
        if not any(line.startswith("Imported ") for line in process.stdout or []):
            raise SystemExit(f"Blender did not import {model}")
        return time.perf_counter() - start


def main(rigstep: str, scratch: Path, choice: list[str]) -> int:
    model = choice[0] if choice else str(KNIGHT)
    if not choice and not KNIGHT.exists():
        print("There is no ../shared, so the demo character stands in.")
        model = str(scratch / "demo.glb")
        run_once([rigstep, "new", "--demo", "-o", model])
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"]
    with running([*server, "-fbdir", str(scratch)]) as process:
        screen = Screen(":" + next(iter(process.stdout or [])).strip(), scratch)
        # `rigstep FILE` only starts this program, and waits.
        command = [str(Path(rigstep).with_name("rigstep-editor")), model]
        picture, idle = look_and_idle(command, screen, scratch)
        runs = [(time_to_picture(command, screen, scratch, picture), time_to_import(model)) for _ in range(ROUNDS)]
    ours, blender = (statistics.median(times) for times in zip(*runs))

    print(f"{Path(model).name} on {processor()}, drawn in software; medians of {ROUNDS} interleaved runs")
    print(f"  {'On screen in the editor':<36}{ours * 1000:>9.1f} ms")
    print(f"  {'Imported by Blender, with no window':<36}{blender * 1000:>9.1f} ms")
    print(f"  {f'Processor time in {IDLE_SECONDS} idle seconds':<36}{idle * IDLE_SECONDS * 1000:>9.3f} ms")
    table = Table()
    table.at_least("start: sooner than Blender", blender / ours, 1)
    table.at_most("idle: hundredths of one processor", idle * 100, 0.01)
    return 0 if table.all_met else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(sys.argv[1], Path(folder), sys.argv[2:]))
