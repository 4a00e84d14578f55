"""The library compiles and links for macOS, with Clang, lld and Zig's copy of Apple's headers."""

import importlib.util
import os
import shutil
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
    if not package or not shutil.which(matrix.CLANG):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("it needs Clang and ziglang")
    libc = Path(package.origin).with_name("lib") / "libc"
    folder = matrix.BUILDS / f"macos-{cpu}"
    # `zig cc` would take twice as long.
    settings = {
        "CMAKE_SYSTEM_NAME": "Darwin",
        "CMAKE_INSTALL_NAME_TOOL": "true",  # Only installing would use it.
        "CMAKE_C_COMPILER": matrix.CLANG,
        "CMAKE_C_COMPILER_TARGET": f"{cpu}-apple-macos11",
        "CMAKE_C_FLAGS": f"-nostdlibinc -idirafter {libc}/include/any-darwin-any",
        "CMAKE_C_FLAGS_RELEASE": "-O0",  # Nothing runs, so build quickly.
        "CRATON_WARNINGS_AS_ERRORS": "ON",
    }
    # On macOS, libm and libpthread are other names of libSystem.
    libraries = folder / "lib"
    libraries.mkdir(parents=True, exist_ok=True)
    symbols = (libc / "darwin" / "libSystem.tbd").read_text()
    symbols = symbols.replace("arm64e.x1", "arm64e")  # A CPU that lld 19 does not know.
    for name in "System", "m", "pthread":
        (libraries / f"lib{name}.tbd").write_text(symbols)
    # Apple's Clang has these in its run-time library, which Debian's lacks for macOS.
    run_time = "-Wl,-U,___cpu_model,-U,___cpu_indicator_init"
    environment = {"LDFLAGS": f"-fuse-ld=lld -L{libraries} {run_time}"}
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    configure = ["cmake", "-G", "Ninja", "-S", matrix.ROOT, "-B", folder, *definitions]
    matrix.run(*configure, environment=environment)
    jobs = f"-j{os.cpu_count() or 1}"
    matrix.run("ninja", "-C", folder, "--quiet", "-k0", jobs, "craton")
    magic, cpu_type, _, kind = struct.unpack_from("<4I", (folder / "libcraton.dylib").read_bytes())
    assert (magic, cpu_type, kind) == (MACH_O_64, CPU_TYPES[cpu], DYNAMIC_LIBRARY)
