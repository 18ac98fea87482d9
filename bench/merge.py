#!/usr/bin/env python3
"""Times merging 50 FBX clips and extracting their root motion, beside Blender: merge.py RIGSTEP."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import Table, blender_job, measure, processor, run_once

FBX = Path(__file__).parent / "../../shared/assets/fbx"
CLIPS = 50


def count_clips(rigstep: str, model: str) -> int:
    report = subprocess.run([rigstep, "info", model, "--json"], capture_output=True, check=True)
    return len(json.loads(report.stdout)["clips"])


def main(rigstep: str, scratch: Path) -> int:
    if not FBX.exists():
        print("There is no ../shared, so there are no FBX clips to merge.")
        return 0
    clips = [str(scratch / f"clip_{index:02}.fbx") for index in range(CLIPS)]
    for index, clip in enumerate(clips):
        shutil.copyfile(FBX / ("pab_jog.fbx" if index % 2 else "pab_walk.fbx"), clip)
    character = str(FBX / "pab_arnaud.fbx")
    merged, ours, theirs = (str(scratch / name) for name in ("merged.glb", "ours.glb", "theirs.glb"))
    jobs = {
        "merge": [rigstep, "merge", character, *clips, "-o", merged],
        "root-motion": [rigstep, "root-motion", merged, "-o", ours],
    }
    costs = measure(jobs, rounds=5)
    costs["Blender"] = run_once(blender_job(theirs, character, *clips, script="blender_merge.py"))
    for model in (ours, theirs):
        if count_clips(rigstep, model) < CLIPS:
            raise SystemExit(f"{Path(model).name} lacks some of the clips")

    print(f"{CLIPS} FBX clips on {processor()}; medians of 5 runs, Blender once")
    for name, cost in costs.items():
        print(f"  {name:<36}{cost.seconds * 1000:>9.1f} ms{cost.megabytes:>8.1f} MB")
    table = Table()
    seconds = sum(costs[name].seconds for name in jobs)
    table.at_least("merge and root-motion: faster than Blender", costs["Blender"].seconds / seconds, 20)
    return 0 if table.all_met else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(sys.argv[1], Path(folder)))
