#!/usr/bin/env python3
"""Turns a data file into a C header that defines its bytes as a string, named after the file."""

import re
import sys
from pathlib import Path


def main(source: Path, header: Path) -> None:
    name = re.sub(r"\W", "_", source.name)
    content = ",".join(f"'\\x{byte:02x}'" for byte in source.read_bytes() + b"\0")
    header.write_text(f"#pragma once\nstatic const char {name}[] = {{{content}}};\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
