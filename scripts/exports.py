#!/usr/bin/env python3
"""Writes the linker script that hides all but the functions of the runtime's header: exports.py HEADER OUT."""

import re
import sys
from pathlib import Path


def main(header: Path, output: Path) -> None:
    code = re.sub(r"//.*", "", header.read_text(encoding="utf-8"))
    names = "".join(f"    {name};\n" for name in re.findall(r"\b(rgs_\w+)\(", code))
    output.write_text(f"{{\n  global:\n{names}  local:\n    *;\n}};\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
