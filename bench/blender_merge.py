"""Run inside Blender, after `--`: OUTPUT CHARACTER CLIP... puts each clip's action on the character, and exports it."""

import importlib
import sys


def main(output: str, character: str, *clips: str) -> None:
    # Blender 3.4's exporter uses a name that Debian 12's NumPy has dropped.
    vars(importlib.import_module("numpy")).setdefault("bool", bool)
    bpy = importlib.import_module("bpy")
    bpy.ops.wm.read_factory_settings(use_empty=True)
    # It fails on the custom properties of the clips.
    bpy.ops.import_scene.fbx(filepath=character, use_custom_props=False)
    kept = set(bpy.data.objects)
    tracks = next(item for item in kept if item.type == "ARMATURE").animation_data_create().nla_tracks
    for clip in clips:
        bpy.ops.import_scene.fbx(filepath=clip, use_custom_props=False)
        added = set(bpy.data.objects) - kept
        action = next(item for item in added if item.type == "ARMATURE").animation_data.action
        tracks.new().strips.new(action.name, 1, action)
        # Left in, each clip's own armature would be exported too.
        bpy.data.batch_remove(added)
    bpy.ops.export_scene.gltf(filepath=output)


main(*sys.argv[sys.argv.index("--") + 1 :])
