"""Builds the golden program with each compiler for each CPU, and runs it there.

python tests/platforms/matrix.py [ROW...]    runs those rows, or all, and prints their table
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILDS = ROOT / "build"
CLANG = os.environ.get("CLANG") or ("clang-19" if shutil.which("clang-19") else "clang")
# Node.js crashes if it collects garbage inside a fast call to WASI, as it may once memory is large.
NODE = ("node", "--no-warnings", "--no-turbo-fast-api-calls")
TIMEOUT = 1500  # seconds, for any one command
KERNEL_NAMES = {"scalar": "scalar", "sse2": "SSE2", "avx2": "AVX2", "neon": "NEON", "wasm": "SIMD"}


class MatrixError(Exception):
    """A build that failed, or hashes that differ."""


@dataclass(frozen=True)
class Build:
    """The library and the C tests, from one compiler, in build/matrix-`name`."""

    name: str
    compiler: str
    level: str = "-O3"
    toolchain: str | None = None

    @property
    def folder(self) -> Path:
        return BUILDS / f"matrix-{self.name}"


@dataclass(frozen=True)
class Row:
    """A build's golden program on one CPU, with the kernels that it must find there."""

    name: str
    build: Build
    target: str
    runs_on: str
    kernels: tuple[str, ...]
    threads: tuple[int, ...] = (1, 4)
    full_size: bool = False
    launcher: tuple[str, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)

    def missing_tools(self) -> list[str]:
        tools = ["cmake", "ninja", self.build.compiler, *self.launcher[:1]]
        return [tool for tool in tools if not shutil.which(tool)]


def native(build: Build) -> Row:
    kernels = "scalar", "sse2", "avx2"
    return Row(
        build.name, build, "x86-64 Linux", "the host", kernels, full_size=build.level == "-O3"
    )


def aarch64(name: str, compiler: str, *, full_size: bool = False) -> Row:
    build = Build(name, compiler, toolchain="aarch64-linux")
    qemu = ("qemu-aarch64", "-cpu", "cortex-a72", "-L", "/usr/aarch64-linux-gnu")
    return Row(
        name, build, "aarch64 Linux", "qemu", ("scalar", "neon"), full_size=full_size, launcher=qemu
    )


GCC = Build("gcc-O3", "gcc")
ROWS = {
    row.name: row
    for row in (
        native(Build("gcc-O0", "gcc", "-O0")),
        native(GCC),
        native(Build("clang-O0", CLANG, "-O0")),
        native(Build("clang-O3", CLANG)),
        Row(
            "sse2-only",
            GCC,
            "x86-64 Linux",
            "qemu, as an Opteron of 2003",
            ("scalar", "sse2"),
            launcher=("qemu-x86_64", "-cpu", "Opteron_G1"),
        ),
        aarch64("aarch64-gcc", "aarch64-linux-gnu-gcc", full_size=True),
        aarch64("aarch64-clang", CLANG),
        Row(
            "wasm",
            Build("wasm", CLANG, toolchain="wasm32-wasi"),
            "wasm32",
            "Node.js",
            ("scalar", "wasm"),
            threads=(1,),
            full_size=True,
            launcher=(*NODE, str(Path(__file__).with_name("run_wasi.mjs"))),
        ),
    )
}


def run(*command: str | Path, environment: Mapping[str, str] | None = None) -> str:
    """Returns what the command prints, or raises that if it fails."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words,
        env={**os.environ, **(environment or {})},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=TIMEOUT,
        check=False,
    )
    if done.returncode != 0:
        output = (done.stdout + done.stderr)[-8000:]
        raise MatrixError(f"{' '.join(words)} ended with {done.returncode}:\n{output}")
    return done.stdout


@cache
def make(build: Build, target: str = "golden") -> Path:
    """Builds a target with warnings as errors, and returns the build's folder."""
    settings = {
        "CMAKE_C_COMPILER": shutil.which(build.compiler),
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_C_FLAGS_RELEASE": f"{build.level} -DNDEBUG",
        "CRATON_BUILD_TESTS": "ON",
        "CRATON_WARNINGS_AS_ERRORS": "ON",
    }
    if build.toolchain:
        settings["CMAKE_TOOLCHAIN_FILE"] = f"{ROOT}/cmake/toolchains/{build.toolchain}.cmake"
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    run("cmake", "-G", "Ninja", "-S", ROOT, "-B", build.folder, *definitions)
    run("ninja", "-C", build.folder, "--quiet", "-k0", f"-j{os.cpu_count() or 1}", target)
    return build.folder


def program(build: Build) -> Path:
    ending = {"wasm32-wasi": ".wasm", "x86_64-windows": ".exe"}.get(build.toolchain or "", "")
    return make(build) / "tests" / "c" / f"golden{ending}"


def tallies(row: Row, *prefixes: str) -> list[tuple[str, int, int]]:
    """The kernels, threads and number of cases of each pass. Raises if any hash differs."""
    output = run(*row.launcher, program(row.build), *prefixes, environment=row.environment)
    passes = re.findall(r"^(\w+), threads (\d+): (\d+) of \3 equal$", output, re.MULTILINE)
    return [(kernel, int(threads), int(cases)) for kernel, threads, cases in passes]


def check(row: Row) -> None:
    """Raises unless every case has the table's hash, on just the row's kernels and threads."""
    golden = ROOT / "tests" / "c" / "golden"
    worlds = set(re.findall(r'^{"(world|full)/(\w+)', (golden / "worlds.inc").read_text(), re.M))
    cases = [*worlds, *re.findall(r'^{"(\w+)/(.+)"', (golden / "hashes.inc").read_text(), re.M)]
    full = sum(group == "full" for group, _ in cases)
    small = len(cases) - full
    wanted = [(kernel, n, small) for kernel in row.kernels for n in row.threads]
    found = tallies(row)
    if row.full_size:
        wanted.append((row.kernels[-1], row.threads[-1], full))
        found += tallies(row, "full/")
    if found != wanted:
        raise MatrixError(f"{row.name} should run {wanted}, but ran {found}")


def table(rows: Iterable[Row]) -> str:
    """As docs/contributing.md shows it."""
    lines = [
        "| Row | Compiler | Target | Run on | Kernels | Threads | Full size |",
        "|---" * 7 + "|",
    ]
    for row in rows:
        compiler = "Clang" if row.build.compiler == CLANG else "GCC"
        cells = [
            f"`{row.name}`",
            f"{compiler} `{row.build.level}`",
            row.target,
            row.runs_on,
            ", ".join(KERNEL_NAMES[kernel] for kernel in row.kernels),
            ", ".join(map(str, row.threads)),
            "yes" if row.full_size else "no",
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in ROWS]:
        sys.exit(f"There is no row {unknown[0]}. The rows are {', '.join(ROWS)}.")
    rows = [ROWS[name] for name in names or ROWS]
    equal = []
    for row in rows:
        try:
            if missing := row.missing_tools():
                raise MatrixError(f"it needs {' and '.join(missing)}")
            check(row)
        except MatrixError as error:
            print(f"{row.name} failed: {error}", file=sys.stderr)
        else:
            print(f"{row.name}: equal", file=sys.stderr)
            equal.append(row)
    print(table(equal))
    return 0 if equal == rows else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
