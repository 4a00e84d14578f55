"""The sources that depend on the system compile against macOS's headers, which Zig carries."""

import importlib.util
import os
import sys

import pytest

from platforms import matrix

SOURCES = sorted((matrix.ROOT / "csrc").rglob("*_posix.c"))
FLAGS = ["-std=c11", "-D_GNU_SOURCE", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"]
MACH_O_64 = bytes.fromhex("cffaedfe")


@pytest.mark.parametrize("cpu", ["aarch64", "x86_64"])
@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.name)
def test_it_compiles(source, cpu, tmp_path):
    if not importlib.util.find_spec("ziglang"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("it needs the ziglang package")
    compiler = [sys.executable, "-m", "ziglang", "cc", "-target", f"{cpu}-macos"]
    includes = [f"-I{matrix.ROOT / folder}" for folder in ("csrc", "include")]
    output = tmp_path / "compiled.o"
    caches = dict.fromkeys(["ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"], str(tmp_path))
    matrix.run(*compiler, *FLAGS, *includes, "-c", source, "-o", output, environment=caches)
    assert output.read_bytes().startswith(MACH_O_64)
