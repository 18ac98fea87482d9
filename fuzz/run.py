#!/usr/bin/env python3
"""Builds the targets with libFuzzer, and gives each that much processor time: run.py [SECONDS] [TARGET...].

Each target's corpus, log and faults stay in build-fuzz/runs/TARGET, and the next run goes on from there.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build-fuzz"
FUZZER = BUILD / "fuzz/fuzzer"
SANITIZING = {"G_SLICE": "always-malloc", "ASAN_OPTIONS": "handle_sigtrap=1", "UBSAN_OPTIONS": "print_stacktrace=1"}
# The importer frees nothing and texts are interned for good, so a process is renewed after this many inputs.
INPUTS_A_PROCESS = 50_000


def build() -> None:
    if not (BUILD / "build.ninja").exists():
        flags = "-O1 -gline-tables-only -fsanitize=fuzzer-no-link -fno-sanitize-recover=all"
        options = ["-Deditor=disabled", "-Dbuildtype=plain", "-Db_sanitize=address,undefined", "-Db_lundef=false"]
        compilers = {**os.environ, "CC": "clang", "CXX": "clang++"}
        subprocess.run(["meson", "setup", BUILD, ROOT, *options, f"-Dc_args={flags}"], env=compilers, check=True)
    subprocess.run(["ninja", "-C", BUILD, "fuzz/fuzzer"], check=True)


def run_process(target: str, folder: Path, seconds: float) -> tuple[bool, float]:
    """Whether it met no fault, and its processor time. It leaves its scratch folder behind after a fault."""
    options = [f"-max_total_time={max(round(seconds), 1)}", f"-runs={INPUTS_A_PROCESS}", "-max_len=100000"]
    options += ["-malloc_limit_mb=1024", "-print_final_stats=1"]
    options += [f"-dict={folder}/dictionary", f"-artifact_prefix={folder}/"]
    # Leaks are looked for once, at the end, since a search takes longer than an input.
    options += ["-detect_leaks=0", "-report_slow_units=1000", "-entropic_scale_per_exec_time=1"]
    with tempfile.TemporaryDirectory() as scratch, (folder / "log").open("ab") as log:
        variables = {"RIGSTEP_FUZZ": target, "RIGSTEP_FUZZ_SEEDS": str(folder), "TMPDIR": scratch}
        words = [str(FUZZER), *options, str(folder / "corpus")]
        with subprocess.Popen(words, env=os.environ | SANITIZING | variables, stdout=log, stderr=log) as process:
            _, status, usage = os.wait4(process.pid, 0)
    return status == 0, usage.ru_utime + usage.ru_stime


def fuzz(target: str, seconds: float) -> bool:
    folder = BUILD / "runs" / target
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    (folder / "log").write_bytes(b"")
    start, spent, is_sound = time.monotonic(), 0.0, True
    while is_sound and spent < seconds:
        is_sound, more = run_process(target, folder, seconds - spent)
        spent += more
    log = (folder / "log").read_text(encoding="utf-8", errors="replace")
    inputs = sum(int(count) for count in re.findall(r"number_of_executed_units: (\d+)", log))
    edges = max((int(count) for count in re.findall(r" cov: (\d+)", log)), default=0)
    verdict = "no fault" if is_sound else f"FAULT: see {folder / 'log'}"
    times = f"{time.monotonic() - start:>6.0f} s{spent:>6.0f} s of processor"
    print(f"{target:<9}{times}{inputs:>9} inputs{edges:>7} edges  {verdict}", flush=True)
    return is_sound


def main(words: list[str]) -> int:
    seconds = int(words.pop(0)) if words and words[0].isdigit() else 600
    build()
    known = subprocess.run([FUZZER], capture_output=True, text=True, check=True).stdout.split()
    if not set(words) <= set(known):
        raise SystemExit("The targets are " + ", ".join(known))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(lambda target: fuzz(target, seconds), words or known))) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
