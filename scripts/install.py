#!/usr/bin/env python3
"""Puts a staged install in place, or takes it away. Run it from the project's root.

    install.py place STAGED_PREFIX PREFIX
    install.py remove PREFIX

src/cli/installation.c reads the record and knows the exit codes.
"""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

RECORD = Path("share/rigstep/install.json")
DOES_NOT_RUN = 3
CANNOT_WRITE = 4
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


class Failure(Exception):
    def __init__(self, message: str, code: int) -> None:
        super().__init__(message)
        self.code = code


def try_programs(programs: Path) -> None:
    trials = [
        ["rigstep", "new", "--demo", "-o", "demo.glb"],
        ["rigstep", "mirror", "demo.glb", "--clip", "Wave", "-o", "demo.glb"],
        ["rigstep", "convert", "triangle.obj", "-o", "triangle.glb"],
    ]
    if (programs / "rigstep-editor").exists():
        trials.append(["rigstep-editor", "--help"])
    environment = {**os.environ, "RIGSTEP_IMPORT": str(programs / "rigstep-import")}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "triangle.obj").write_text(TRIANGLE, encoding="utf-8")
        for program, *words in trials:
            try:
                command = [str(programs / program), *words]
                subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, timeout=300, check=True)
            except (OSError, subprocess.SubprocessError) as error:
                raise Failure(f"the new build does not run, so nothing was installed: {error}", DOES_NOT_RUN) from error


def built_commit() -> str | None:
    if not Path(".git").exists() or not shutil.which("git"):
        return None
    command = ["git", "rev-parse", "--verify", "--quiet", "HEAD"]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout.strip() or None


def installed_files(prefix: Path) -> list[Path]:
    try:
        files = [Path(name) for name in json.loads((prefix / RECORD).read_text(encoding="utf-8"))["files"]]
    except (OSError, ValueError, KeyError, TypeError):
        return []
    return [file for file in files if not file.is_absolute() and ".." not in file.parts]


def delete(prefix: Path, files: list[Path]) -> None:
    """Folders go only once they are empty: share/rigstep may hold the user's library."""
    for file in files:
        (prefix / file).unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            for folder in file.parents[:-1]:
                (prefix / folder).rmdir()


def replace_all(staged: Path, prefix: Path, files: list[Path]) -> None:
    """All are copied before any is renamed, so a full disk or an interruption leaves the old install whole."""
    copies = {file: file.with_name(f".{file.name}.new") for file in files}
    try:
        for file, copy in copies.items():
            if (prefix / file).is_dir():
                raise IsADirectoryError(f"{prefix / file} is a folder")
            (prefix / file).parent.mkdir(parents=True, exist_ok=True)
            (prefix / copy).unlink(missing_ok=True)
            shutil.copy(staged / file, prefix / copy, follow_symlinks=False)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)
        for file, copy in copies.items():
            (prefix / copy).replace(prefix / file)
    finally:
        for copy in copies.values():
            with contextlib.suppress(OSError):
                (prefix / copy).unlink()


def refresh_caches(prefix: Path) -> None:
    """The desktop reads file types from caches, which other programs share."""
    if (prefix / "share/mime").is_dir():
        (prefix / "share/mime/packages").mkdir(exist_ok=True)
    for tool, folder in (("update-mime-database", "share/mime"), ("update-desktop-database", "share/applications")):
        if shutil.which(tool) and (prefix / folder).is_dir():
            subprocess.run([tool, str(prefix / folder)], capture_output=True, check=False)
    # A cache of icons is passed over once its folder is newer.
    with contextlib.suppress(OSError):
        os.utime(prefix / "share/icons/hicolor")


def place(staged: Path, prefix: Path) -> None:
    try_programs(staged / "bin")
    files = sorted(path.relative_to(staged) for path in staged.rglob("*") if not path.is_dir())
    dropped = sorted(set(installed_files(prefix)) - {*files, RECORD})
    # A game may still be linked to an older runtime.
    kept = [file for file in dropped if file.match("librigstep.so.*")]
    record = {
        "version": 1,
        "clone": str(Path.cwd()),
        "commit": built_commit(),
        "editor": Path("bin/rigstep-editor") in files,
        "files": [file.as_posix() for file in files + kept],
    }
    (staged / RECORD).parent.mkdir(parents=True, exist_ok=True)
    (staged / RECORD).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
    replace_all(staged, prefix, [*files, RECORD])
    with contextlib.suppress(OSError):
        delete(prefix, [file for file in dropped if file not in kept])
    refresh_caches(prefix)
    print(f"Rigstep is installed in {prefix}")


def remove(prefix: Path) -> None:
    files = installed_files(prefix)
    if not files:
        raise Failure(f"./dev install has left no record in {prefix}; name the folder with --prefix", 2)
    delete(prefix, [*files, RECORD])
    refresh_caches(prefix)
    print(f"Rigstep is removed from {prefix}. Your settings and library stay.")


def main(job: str, *folders: str) -> int:
    # As an exception, so that half-made copies are removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.umask(0o022)
    paths = [Path(folder).absolute() for folder in folders]
    try:
        if job == "place":
            place(*paths)
        else:
            remove(*paths)
    except (Failure, OSError) as error:
        print(f"./dev: {error}", file=sys.stderr)
        return error.code if isinstance(error, Failure) else CANNOT_WRITE
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
