"""Small files that claim a huge job, and hierarchies that are very deep or wide."""

import base64
import json
import struct
import zlib
from collections.abc import Callable, Mapping

Json = dict[str, object]
NODES = 100_000
DEEPEST = 10_000
FLOAT = 5126


def uri(data: bytes) -> str:
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def floats(*values: float) -> bytes:
    return struct.pack(f"<{len(values)}f", *values)


def accessor(kind: str, count: int, **more: object) -> Json:
    return {"componentType": FLOAT, "type": kind, "count": count, **more}


def clip(nodes: range, times: int = 0, values: int = 1, path: str = "translation") -> Json:
    channels = [{"sampler": 0, "target": {"node": node, "path": path}} for node in nodes]
    return {"samplers": [{"input": times, "output": values}], "channels": channels}


def model(*accessors: Json, end: float = 1, more_data: bytes = b"", **members: object) -> bytes:
    """Hips that walk on two legs. Accessors 0 and 1 are its keys, 2 a triangle, 3 turns, and the given ones follow."""
    keys = floats(0, end, 0, 1, 0, 0, 1, 2)
    data = keys + floats(0, 0, 0, 1, 0, 0, 0, 1, 0) + floats(0, 0, 0, 1, 0, 0.6, 0, 0.8) + more_data
    walk = clip(range(1))
    walk["samplers"] = [{"input": 0, "output": 1}, {"input": 0, "output": 3}]
    targets = [{"node": 0, "path": "translation"}, {"node": 0, "path": "rotation"}]
    walk["channels"] = [{"sampler": i, "target": target} for i, target in enumerate(targets)]
    root: Json = {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": len(data), "uri": uri(data)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [
            accessor("SCALAR", 2, bufferView=0),
            accessor("VEC3", 2, bufferView=0, byteOffset=8),
            accessor("VEC3", 3, bufferView=0, byteOffset=32),
            accessor("VEC4", 2, bufferView=0, byteOffset=68),
            *accessors,
        ],
        "nodes": figure(),
        "skins": [{"joints": [0, 1, 2]}],
        "meshes": [mesh(2)],
        "animations": [walk],
    }
    return json.dumps(root | members, separators=(",", ":")).encode()


def figure(*others: object) -> list[object]:
    legs = [{"name": f"leg_{side}", "translation": [x, -1, 0]} for side, x in (("L", 1), ("R", -1))]
    return [{"name": "hips", "children": [1, 2]}, *legs, *(others or [{"mesh": 0}])]


def mesh(positions: int, primitives: int = 1, more: Mapping[str, int] | None = None, **members: object) -> Json:
    primitive: Json = {"attributes": {"POSITION": positions, **(more or {})}}
    return {"primitives": [primitive | members] * primitives}


def chain(count: int, **members: object) -> list[Json]:
    links = [dict(members, children=[i + 1], translation=[0, 1, 0]) for i in range(count - 1)]
    return [*links, {"mesh": 0}]


def fan(count: int) -> list[object]:
    return [{"children": list(range(1, count))}, *({"translation": [i % 99 - 49, i // 99, 0]} for i in range(1, count))]


def instanced(count: int, primitives: int, vertices: int) -> bytes:
    node = {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 4}}}}
    return model(accessor("VEC3", count), accessor("VEC3", vertices), nodes=figure(node), meshes=[mesh(5, primitives)])


def packed(name: str, count: int) -> bytes:
    compression = {"buffer": 0, "byteLength": 64, "byteStride": 12, "count": count, "mode": "ATTRIBUTES"}
    if "draco" in name:
        extensions = {name: {"bufferView": 0, "attributes": {"POSITION": 0}}}
        indices = accessor("SCALAR", count, componentType=5125)
        return model(accessor("VEC3", count), indices, meshes=[mesh(4, indices=5, extensions=extensions)])
    view = {"buffer": 1, "byteLength": 12 * count, "extensions": {name: compression}}
    buffers = [{"byteLength": 100, "uri": uri(bytes(100))}, {"byteLength": 12 * count}]
    return model(bufferViews=[{"buffer": 0, "byteLength": 100}, view], buffers=buffers)


def pictured(side: int, rows: int, copies: int) -> bytes:
    """A black PNG of one bit a pixel, which has data for only so many rows."""
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(bytes((side // 8 + 1) * rows), 9),
        b"IEND",
    ]
    framed = [struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks]
    png = b"\x89PNG\r\n\x1a\n" + b"".join(framed)
    attributes = {"POSITION": 2, "TEXCOORD_0": 4}
    return model(
        accessor("VEC2", 3, bufferView=0, byteOffset=32),
        more_data=png,
        bufferViews=[{"buffer": 0, "byteLength": 100}, {"buffer": 0, "byteOffset": 100, "byteLength": len(png)}],
        images=[{"bufferView": 1, "mimeType": "image/png"}] * copies,
        textures=[{"source": i} for i in range(copies)],
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": i}}} for i in range(copies)],
        meshes=[{"primitives": [{"attributes": attributes, "material": i} for i in range(copies)]}],
    )


def bvh(joints: int, frames: int, claimed: int, frame_time: float = 0.04) -> bytes:
    joint = "JOINT j{}\n{{\nOFFSET 0 1 0\nCHANNELS {}\n"
    root = "HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Zposition Yrotation\n"
    hierarchy = root + "".join(joint.format(i, 0) for i in range(joints - 1)) + "}\n" * joints
    motion = "".join(f"0 {i} {i % 2 * 50}\n" for i in range(frames))
    return f"{hierarchy}MOTION\nFrames: {claimed}\nFrame Time: {frame_time}\n{motion}".encode()


def slow_figure(frame_time: float) -> bytes:
    """A humanoid as BVH, with two frames."""
    channels = "CHANNELS 3 Zrotation Xrotation Yrotation"

    def limb(names: str, start: str, step: str) -> str:
        joints = [f"JOINT {name} {{ OFFSET {step if i else start} {channels}\n" for i, name in enumerate(names.split())]
        return "".join(joints) + "End Site { OFFSET 0 -4 9 } } } }\n"

    legs = arms = ""
    for side, sign in (("Left", ""), ("Right", "-")):
        legs += limb(f"{side}UpLeg {side}Leg {side}Foot", f"{sign}9 -5 0", "0 -42 0")
        arms += limb(f"{side}Arm {side}ForeArm {side}Hand", f"{sign}18 18 0", f"{sign}27 0 0")
    spine = f"JOINT Spine {{ OFFSET 0 30 0 {channels}\n{arms}{limb('Neck Neck1 Head', '0 22 0', '0 8 0')}}}\n"
    motion = f"MOTION\nFrames: 2\nFrame Time: {frame_time}\n{'0 ' * 51}\n{'9 ' * 51}\n"
    return f"HIERARCHY\nROOT Hips {{ OFFSET 0 93 0 {channels}\n{legs}{spine}}}\n{motion}".encode()


SPARSE = {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 8}}
SKINNED = {"JOINTS_0": 5, "WEIGHTS_0": 5}

CLAIMS: dict[str, Callable[[], bytes]] = {
    "plain.gltf": model,
    "chain.gltf": lambda: model(nodes=chain(NODES), skins=[]),
    "chain.bvh": lambda: bvh(NODES, 2, 2),
    "frames-claimed.bvh": lambda: bvh(3, 2, 2_000_000_000),
    "frames-slow.bvh": lambda: bvh(3, 2, 2, 1e9),
    "figure-slow.bvh": lambda: slow_figure(3000),
    "no-data-4G.gltf": lambda: model(accessor("VEC3", 4_000_000_000), meshes=[mesh(4)]),
    "no-data-vertices.gltf": lambda: model(accessor("VEC3", 21_000_000), meshes=[mesh(4)]),
    "sparse-vertices.gltf": lambda: model(accessor("VEC3", 21_000_000, sparse=SPARSE), meshes=[mesh(4)]),
    "no-data-keys.gltf": lambda: model(
        accessor("SCALAR", 8_000_000), accessor("VEC3", 8_000_000), animations=[clip(range(3), 4, 5)]
    ),
    "shared-keys.gltf": lambda: model(
        accessor("SCALAR", 200_000), accessor("VEC3", 200_000), animations=[clip(range(3), 4, 5)] * 200
    ),
    "shared-vertices.gltf": lambda: model(accessor("VEC3", 900_000), meshes=[mesh(4, 1000)]),
    "shared-mesh.gltf": lambda: model(nodes=figure(*[{"mesh": 0}] * 4000), meshes=[mesh(2, 2000)]),
    "shared-skin.gltf": lambda: model(
        accessor("VEC3", 90_000),
        accessor("VEC4", 90_000),
        nodes=figure(*({"mesh": 0, "skin": 0, "weights": [i]} for i in range(1000))),
        meshes=[mesh(4, more=SKINNED, targets=[{"POSITION": 4}])],
    ),
    "shared-targets.gltf": lambda: model(nodes=figure(*[{"mesh": 0}] * 5000), meshes=[mesh(2, targets=[{}] * 10_000)]),
    "instances.gltf": lambda: instanced(2_500_000, 1, 3),
    "instanced-primitives.gltf": lambda: instanced(90_000, 100, 3),
    "meshopt.gltf": lambda: packed("EXT_meshopt_compression", 20_000_000),
    "draco.gltf": lambda: packed("KHR_draco_mesh_compression", 15_000_000),
    "image-claimed.gltf": lambda: pictured(65_536, 1, 1),
    "image-cut.gltf": lambda: pictured(8192, 1, 50),
    "image-shared.gltf": lambda: pictured(8192, 8192, 50),
    "an-hour.gltf": lambda: model(end=3600),
    "a-month.gltf": lambda: model(end=2.6e6),
    "for-ever.gltf": lambda: model(end=1e30),
}

# Within the limits, and really that large.
LARGE: dict[str, Callable[[], bytes]] = {
    "shared-triangles.gltf": lambda: model(
        accessor("VEC3", 180_000), nodes=figure(*[{"mesh": 0}] * 17_000), meshes=[mesh(4)]
    ),
    "chain-at-limit.gltf": lambda: model(nodes=chain(DEEPEST, name="joint"), skins=[{"joints": list(range(DEEPEST))}]),
    "fan-of-joints.gltf": lambda: model(nodes=fan(DEEPEST), skins=[{"joints": list(range(DEEPEST))}]),
    "chain-at-limit.bvh": lambda: bvh(DEEPEST, 2, 2),
    "frames-by-joints.bvh": lambda: bvh(1000, 5000, 5000),
    "clips-by-joints.gltf": lambda: model(
        nodes=chain(3000), skins=[{"joints": list(range(3000))}], animations=[clip(range(1))] * 1000
    ),
}
