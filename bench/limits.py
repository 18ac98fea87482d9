#!/usr/bin/env python3
"""Each command must handle or refuse a small file that claims a huge job within a second of processor time and 1 GB.

Files that really are large get ten seconds.

limits.py RIGSTEP [FILES [COMMANDS]], where the last two are patterns for the names.
"""

import functools
import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from limits_files import CLAIMS, LARGE
from measure import processor

MEMORY = 1 << 30
COMMANDS = {
    "info": "info {}",
    "convert": "convert {} -o out.glb",
    "to-bvh": "convert {} --clip @0 -o out.bvh",
    "mirror": "mirror {} --plane x -o out.glb",
    "root-motion": "root-motion {} -o out.glb",
    "bake": "bake {} -o out.rgs",
    "travel": "travel {} --clip @0 --seconds 1 --fps 30",
    "render": "render {} --width 64 --height 64 -o out.png",
    "check": "check {}",
    "merge-from": "merge demo.glb {} -o out.glb",
    "merge-into": "merge {} demo.glb -o out.glb",
    "merge-self": "merge {0} {0} -o out.glb",
    "tags": "tag list {}",
    "ik": "ik add {} -o out.glb",
    "key": "key {} --clip @0 --time 0.5 --node @0 --channel ry --value 9 -o out.glb",
    "reduce": "keys reduce {} -o out.glb",
    "delete": "delete {} --node @1 -o out.glb",
    "duplicate": "duplicate {} --node @0 -o out.glb",
    "store": "clip save {} --clip @0 --item Clip --force --library .",
    "apply": "clip apply demo.glb --item Clip --library . -o out.glb",
    "load": "character load demo.glb --file {} -o out.glb",
    "export": "character export {} -o out.glb",
    "share": "share {} -o out.glb",
}


class Outcome(NamedTuple):
    seconds: float
    megabytes: float
    code: int

    def is_within(self, seconds: int) -> bool:
        return self.code in (0, 1, 2) and self.seconds <= seconds


def set_limits(seconds: int) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (2 * seconds, 2 * seconds))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def run(words: list[str], folder: Path, seconds: int) -> Outcome:
    """The memory is at least that of this script, from which the process forks."""
    quiet = subprocess.DEVNULL
    prepare = functools.partial(set_limits, seconds)
    with subprocess.Popen(words, cwd=folder, stdout=quiet, stderr=quiet, preexec_fn=prepare) as process:
        _, status, usage = os.wait4(process.pid, 0)
    return Outcome(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, os.waitstatus_to_exitcode(status))


def try_file(rigstep: str, path: Path, pattern: str, seconds: int) -> bool:
    outcomes = {
        name: run([rigstep, *line.format(path.name).split()], path.parent, seconds)
        for name, line in COMMANDS.items()
        if re.search(pattern, name)
    }
    slowest = max(outcomes, key=lambda name: outcomes[name].seconds)
    print(
        f"  {path.name:<26}{path.stat().st_size / 1000:>7.0f} kB{sum(o.code == 2 for o in outcomes.values()):>4} refuse"
        f"{max(o.megabytes for o in outcomes.values()):>6.0f} MB{outcomes[slowest].seconds:>6.2f} s  {slowest}",
        flush=True,
    )
    missed = [f"{name} {o.seconds:.1f} s (exit {o.code})" for name, o in outcomes.items() if not o.is_within(seconds)]
    if missed:
        print("    MISSED: " + ", ".join(missed), flush=True)
    return not missed


def main(rigstep: str, files: str = "", commands: str = "") -> int:
    rigstep = str(Path(rigstep).resolve())
    print(f"Limits, on {processor()}: the most that any command takes")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([rigstep, "new", "--demo", "-o", "demo.glb"], cwd=folder, check=True, capture_output=True)
        # The driver compiles the shaders once, and keeps them.
        run([rigstep, "render", "demo.glb", "--width", "64", "--height", "64", "-o", "out.png"], folder, 10)
        all_met = True
        for file, make in (CLAIMS | LARGE).items():
            if re.search(files, file):
                (folder / "Clip.rgsclip").unlink(missing_ok=True)
                (folder / file).write_bytes(make())
                all_met &= try_file(rigstep, folder / file, commands, 1 if file in CLAIMS else 10)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
