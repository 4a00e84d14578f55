"""Turns the public headers into cffi's out-of-line module. Usage: craton.h OUTPUT.py"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import cffi

COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
INCLUDE = re.compile(r'#include "(.+)"')
INTEGER_CONSTANT = re.compile(r"#define CRATON_\w+ \d+\s*$")


def declarations(header: Path, seen: set[Path]) -> Iterator[str]:
    """The header's lines, includes expanded, without the directives that cffi cannot read."""
    if header in seen:
        return
    seen.add(header)
    for line in COMMENT.sub("", header.read_text(encoding="utf-8")).splitlines():
        if included := INCLUDE.match(line):
            yield from declarations(header.with_name(included[1]), seen)
        elif not line.startswith("#") or INTEGER_CONSTANT.match(line):
            yield line.replace("CRATON_API", "")


def main(header: str, output: str) -> None:
    builder = cffi.FFI()
    builder.cdef("\n".join(declarations(Path(header), set())))
    builder.set_source("craton._declarations", None)
    Path(output).unlink(missing_ok=True)  # cffi leaves an equal file's date alone.
    builder.emit_python_code(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
