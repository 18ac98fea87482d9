"""Run inside Blender, after `--`: imports MODEL, and exports it to OUTPUT if one is given."""

import importlib
import sys


def main(model: str, output: str = "") -> None:
    # Blender 3.4's importer uses a name that Debian 12's NumPy has dropped.
    vars(importlib.import_module("numpy")).setdefault("bool", bool)
    bpy = importlib.import_module("bpy")
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=model)
    print(f"Imported {len(bpy.data.objects)} objects and {len(bpy.data.actions)} actions", flush=True)
    if output:
        bpy.ops.export_scene.gltf(filepath=output)


main(*sys.argv[sys.argv.index("--") + 1 :])
