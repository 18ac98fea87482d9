#!/usr/bin/env python3
"""Counts the cases in Meson's log of a test run, which itself counts only programs."""

import json
import re
import sys
from pathlib import Path


def main(log: Path) -> None:
    output = "\n".join(json.loads(line).get("stdout", "") for line in log.read_text(encoding="utf-8").splitlines())
    results = re.findall(r"^(?:not )?ok\b.*", output, re.MULTILINE)
    failed = sum(line.startswith("not") for line in results)
    skipped = sum("# SKIP" in line for line in results)
    print(f"{len(results) - failed - skipped} passed, {failed} failed, {skipped} skipped")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
