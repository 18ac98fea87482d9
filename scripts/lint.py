#!/usr/bin/env python3
"""Checks format, layers and clang-tidy: lint.py BUILD_FOLDER [PATH...]. Run it from the project's root."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SUFFIXES = (".c", ".cpp", ".h")
SUBJECT = {"document", "formats", "rigstep", "runtime"}
COMMANDS = SUBJECT | {"rig", "surface", "level", "demo", "render"}
# The folders whose headers each layer may include, beside its own. "rigstep" is the runtime's public header.
LAYERS: dict[str, set[str]] = {
    "runtime": {"rigstep"},
    "document": set(),
    "formats": {"document"},
    "rig": SUBJECT,
    "surface": SUBJECT,
    "level": SUBJECT | {"surface"},
    "demo": SUBJECT | {"rig"},
    "render": set(),
    "commands": COMMANDS,
    "tools": COMMANDS | {"commands"},
    "cli": COMMANDS | {"commands"},
    "import": {"document", "formats", "surface"},
    "editor": COMMANDS | {"commands", "tools"},
}
# Libraries that only some layers may see.
LIBRARIES: dict[str, set[str]] = {
    r"(gtk|gdk|gio)/.*|adwaita\.h": {"editor"},
    r"(assimp|draco)/.*": {"import"},
    r"epoxy/.*": {"render", "editor"},
    r"jansson\.h": set(LAYERS) - {"runtime", "render"},
    r"glib.*|cglm/.*": set(LAYERS) - {"runtime"},
}
# What only some systems have. A file that uses the first kind must have another way for Windows.
UNIX_ONLY = r"#\s*include <(unistd|dlfcn|pthread|signal|strings|glib-unix|sys/\w+)\.h>"
LINUX_ONLY = r'"/(proc|sys|dev)/|#\s*include <(linux/|sys/(prctl|inotify|epoll|syscall))|_GNU_SOURCE'


def may_include(layer: str, header: str) -> bool:
    for pattern, layers in LIBRARIES.items():
        if re.fullmatch(pattern, header):
            return layer in layers
    folder = header.split("/")[0]
    is_ours = folder in LAYERS or folder in ("rigstep", "..")
    return not is_ours or folder == layer or folder in LAYERS[layer]


def layers_hold(files: list[Path]) -> bool:
    faults = []
    for file in files:
        if file.parts[0] not in ("src", "runtime"):
            continue
        layer = file.parts[1] if file.parts[0] == "src" else "runtime"
        text = file.read_text(encoding="utf-8")
        headers = re.findall(r'^#\s*include [<"](.+)[>"]', text, re.MULTILINE)
        faults += [f"{file}: {layer} may not include {h}\n" for h in headers if not may_include(layer, h)]
        if found := re.search(LINUX_ONLY, text) or ("G_OS_" not in text and re.search(UNIX_ONLY, text)):
            faults.append(f"{file}: not every system has {found[0]}\n")
    sys.stderr.writelines(faults)
    return not faults


def is_tidy(build: Path, source: Path, compiled: Path) -> bool:
    """An object file changes with its source or any header, so a newer stamp means nothing is left to check."""
    stamp = compiled.with_suffix(".tidy")
    inputs = (compiled, Path(".clang-tidy"), Path("tests/.clang-tidy"))
    if stamp.exists() and all(stamp.stat().st_mtime > path.stat().st_mtime for path in inputs):
        return True
    command = ["clang-tidy", "--quiet", "--extra-arg=-Wno-unknown-warning-option", "-p", str(build), str(source)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, file=sys.stderr)
    return result.returncode == 0


def all_tidy(build: Path, files: list[Path]) -> bool:
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    objects = {(build / entry["file"]).resolve(): build / entry["output"] for entry in entries}
    sources = [file for file in files if file.resolve() in objects]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(list(pool.map(lambda file: is_tidy(build, file, objects[file.resolve()]), sources)))


def main(build: Path, wanted: list[str]) -> int:
    roots = [Path(root) for root in wanted or ["runtime", "src", "tests", "bench", "examples", "fuzz"]]
    found = [file for root in roots for file in (root, *root.rglob("*.*")) if file.suffix in SUFFIXES]
    files = sorted(file for file in found if "node_modules" not in file.parts)
    formatted = subprocess.run(["clang-format", "--dry-run", "--Werror", *files], check=False).returncode == 0
    return 0 if all([formatted, layers_hold(files), all_tidy(build, files)]) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
