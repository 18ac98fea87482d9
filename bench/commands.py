#!/usr/bin/env python3
"""Times whole processes beside gltfpack and Blender: commands.py RIGSTEP [MODEL CLIP_TO_MIRROR CLIP_TO_ROOT]."""

import json
import struct
import sys
import tempfile
from pathlib import Path
from typing import Any

from measure import KNIGHT, Cost, Table, blender_job, measure, processor, run_once


def multiply_clips(source: Path, target: Path, factor: int) -> None:
    """Each copy gets accessors, views and bytes of its own, as separately exported clips have."""
    data = source.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    root: dict[str, Any] = json.loads(data[20 : 20 + length])
    binary = bytearray(data[28 + length :])
    for copy in range(1, factor):
        copied: dict[int, int] = {}
        for clip in json.loads(data[20 : 20 + length])["animations"]:
            for sampler in clip["samplers"]:
                for role in ("input", "output"):
                    if sampler[role] not in copied:
                        copied[sampler[role]] = copy_accessor(root, binary, sampler[role])
                    sampler[role] = copied[sampler[role]]
            root["animations"].append(clip | {"name": f"{clip.get('name')}_{copy}"})
    root["buffers"][0]["byteLength"] = len(binary)
    text = json.dumps(root, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(binary), len(text), b"JSON")
    target.write_bytes(header + text + struct.pack("<I4s", len(binary), b"BIN") + binary)


def copy_accessor(root: dict[str, Any], binary: bytearray, index: int) -> int:
    accessor = root["accessors"][index]
    view = root["bufferViews"][accessor["bufferView"]]
    start = view.get("byteOffset", 0)
    root["bufferViews"].append(view | {"byteOffset": len(binary)})
    binary += binary[start : start + view["byteLength"]] + bytes(-view["byteLength"] % 4)
    root["accessors"].append(accessor | {"bufferView": len(root["bufferViews"]) - 1})
    return len(root["accessors"]) - 1


def compare(table: Table, name: str, ours: Cost, larger: Cost, gltfpack: Cost, blender: Cost) -> None:
    table.at_most(f"{name}: time against gltfpack", ours.seconds / gltfpack.seconds, 2)
    table.at_most(f"{name}: memory against gltfpack", ours.megabytes / gltfpack.megabytes, 2)
    table.at_least(f"{name}: faster than Blender", blender.seconds / ours.seconds, 100)
    table.at_most(f"{name}: time for ten times the clips", larger.seconds / ours.seconds, 12)
    table.at_most(f"{name}: memory for ten times the clips", larger.megabytes / ours.megabytes, 12)


def main(rigstep: str, scratch: Path, choice: list[str]) -> int:
    model, mirrored, rooted = choice or [str(KNIGHT), "Dodge_Left", "Lie_Down"]
    if not choice and not KNIGHT.exists():
        print("There is no ../shared, so the demo character stands in. The targets are meant for the knight.")
        model, mirrored, rooted = str(scratch / "demo.glb"), "Limp", "Limp"
        run_once([rigstep, "new", "--demo", "-o", model])
    larger, output = scratch / "larger.glb", str(scratch / "out.glb")
    multiply_clips(Path(model), larger, 10)
    jobs = {"gltfpack": ["gltfpack", "-noq", "-kn", "-km", "-ke", "-ac", "-i", model, "-o", output]}
    for command, clip in (("mirror", mirrored), ("root-motion", rooted)):
        jobs[command] = [rigstep, command, model, "--clip", clip, "-o", output]
        jobs[f"{command}, ten times the clips"] = [rigstep, command, str(larger), "--clip", clip, "-o", output]
    costs = measure(jobs, rounds=11)
    costs["Blender"] = run_once(blender_job(model, output))

    print(f"{Path(model).name} on {processor()}; medians of 11 interleaved runs, Blender once")
    for name, cost in costs.items():
        print(f"  {name:<36}{cost.seconds * 1000:>9.1f} ms{cost.megabytes:>8.1f} MB")
    table = Table()
    for name in ("mirror", "root-motion"):
        compare(table, name, costs[name], costs[f"{name}, ten times the clips"], costs["gltfpack"], costs["Blender"])
    return 0 if table.all_met or Path(model) != KNIGHT else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(sys.argv[1], Path(folder), sys.argv[2:]))
