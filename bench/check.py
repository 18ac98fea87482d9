#!/usr/bin/env python3
"""The time of `check` against decoding alone, and how it grows: check.py RIGSTEP BENCH_DECODING."""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from measure import Table, measure, processor

MATERIALS = Path(__file__).parent / "../../shared/assets/materials"
FOUND = 1
INSTANCES = 10_000


def fill(folder: Path, model: Path, count: int) -> str:
    """Copies of the model's JSON, each of which reads and decodes the side files for itself."""
    shutil.copytree(model.parent, folder, copy_function=shutil.copyfile, ignore=shutil.ignore_patterns(model.name))
    folder.chmod(0o755)
    for index in range(count):
        shutil.copyfile(model, folder / f"{index}.gltf")
    return str(folder)


def scatter(model: Path) -> str:
    root = json.loads(model.read_text(encoding="utf-8"))
    root["nodes"] = [{"mesh": 0, "translation": [i, 0, 0], "scale": [1 + i / INSTANCES] * 3} for i in range(INSTANCES)]
    root["scenes"] = [{"nodes": list(range(INSTANCES))}]
    model.write_text(json.dumps(root), encoding="utf-8")
    return str(model)


def main(rigstep: str, decoding: str, scratch: Path) -> int:
    if not MATERIALS.exists():
        print("There is no ../shared, so check is not measured.")
        return 0
    # The largest go first, which is the best order for the yardstick.
    images = sorted(MATERIALS.rglob("*.png"), key=lambda image: -image.stat().st_size)
    suzanne = MATERIALS / "Suzanne/Suzanne.gltf"
    check = [rigstep, "check", "--json"]
    jobs = {
        "decoding": [decoding, *map(str, images)],
        "check": [*check, str(MATERIALS)],
        "one instance": [*check, str(suzanne)],
        f"{INSTANCES:,} instances": [*check, scatter(Path(fill(scratch / "level", suzanne, 1)) / "0.gltf")],
    }
    costs = measure(jobs, rounds=7, code=FOUND)
    few = 16 * (os.cpu_count() or 1)
    folders = {f"{count} models": [*check, fill(scratch / str(count), suzanne, count)] for count in (few, 10 * few)}
    costs |= measure(folders, rounds=1, code=FOUND)

    print(f"check on {os.cpu_count()} threads of {processor()}; medians of 7 interleaved runs, folders of copies once")
    for name, cost in costs.items():
        print(f"  {name:<36}{cost.seconds * 1000:>9.1f} ms{cost.megabytes:>8.1f} MB")
    decoded, checked, single, scattered, small, large = costs.values()
    table = Table()
    table.at_most("check: time against decoding", checked.seconds / decoded.seconds, 1.5)
    table.at_most("check: memory for ten times the files", large.megabytes / small.megabytes, 1.2)
    table.at_most(f"check: time for {INSTANCES:,} instances", scattered.seconds / single.seconds, 3)
    return 0 if table.all_met else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(sys.argv[1], sys.argv[2], Path(temporary)))
