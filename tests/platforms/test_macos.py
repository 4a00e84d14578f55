"""The library compiles and links for macOS, with Zig's Clang and its copy of Apple's headers."""

import importlib.util
import os
import struct
from pathlib import Path

import pytest

from platforms import matrix

MACH_O_64 = 0xFEEDFACF
DYNAMIC_LIBRARY = 6
CPU_TYPES = {"aarch64": 0x0100000C, "x86_64": 0x01000007}


@pytest.mark.parametrize("cpu", CPU_TYPES)
def test_the_library_builds(cpu):
    package = importlib.util.find_spec("ziglang")
    if not package:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("it needs the ziglang package")
    zig = Path(package.origin).with_name("zig")
    folder = matrix.BUILDS / f"macos-{cpu}"
    settings = {
        "CMAKE_SYSTEM_NAME": "Darwin",
        "CMAKE_INSTALL_NAME_TOOL": "true",  # Only installing would use it.
        "CMAKE_C_COMPILER_LAUNCHER": "",
        "CMAKE_C_FLAGS_RELEASE": "-O0 -g0 -fno-sanitize=all",  # Nothing runs, so build quickly.
        "CRATON_WARNINGS_AS_ERRORS": "ON",
    }
    environment = {
        "CC": f"{zig} cc -target {cpu}-macos.11.0",
        "ZIG_GLOBAL_CACHE_DIR": str(matrix.BUILDS / "zig"),
        "ZIG_LOCAL_CACHE_DIR": str(matrix.BUILDS / "zig"),
    }
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    configure = ["cmake", "-G", "Ninja", "-S", matrix.ROOT, "-B", folder, *definitions]
    matrix.run(*configure, environment=environment)
    jobs = f"-j{os.cpu_count() or 1}"
    matrix.run("ninja", "-C", folder, "--quiet", "-k0", jobs, "craton", environment=environment)
    magic, cpu_type, _, kind = struct.unpack_from("<4I", (folder / "libcraton.dylib").read_bytes())
    assert (magic, cpu_type, kind) == (MACH_O_64, CPU_TYPES[cpu], DYNAMIC_LIBRARY)
