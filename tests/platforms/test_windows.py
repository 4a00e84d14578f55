"""The library, cross-compiled with MinGW and run under Wine."""

import dataclasses
import os
import re
import subprocess

import pytest

from platforms import matrix

BUILD = matrix.Build("windows", "x86_64-w64-mingw32-gcc", toolchain="x86_64-windows")
ROW = matrix.Row(
    "windows",
    BUILD,
    "x86-64 Windows",
    "Wine",
    ("scalar", "sse2", "avx2"),
    full_size=True,
    launcher=("wine",),
)
C_TESTS = sorted(path.stem for path in (matrix.ROOT / "tests" / "c").glob("test_*.c"))


@pytest.fixture(scope="module")
def built():
    if missing := ROW.missing_tools():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"it needs {' and '.join(missing)}")
    return matrix.make(BUILD, "all")


@pytest.fixture(scope="module")
def wine(built):
    """The environment of a Wine that lives in the build folder, and touches no home folder."""
    home = matrix.BUILDS / "wine"
    home.mkdir(exist_ok=True)
    environment = {
        "HOME": str(home),
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(home),
        "WINEPATH": str(built),
        "WINEDEBUG": "fixme-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    }
    # Wine's services inherit the first program's pipes, and would keep them open.
    quietly = {
        "env": {**os.environ, **environment},
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
        "timeout": matrix.TIMEOUT,
    }
    subprocess.run(["wineserver", "--persistent=60"], check=False, **quietly)
    subprocess.run(["wine", "cmd", "/c", "exit"], check=True, **quietly)
    yield environment
    subprocess.run(["wineserver", "--kill"], check=False, **quietly)


def objdump(option, built):
    return matrix.run("x86_64-w64-mingw32-objdump", option, built / "libcraton.dll")


def test_the_dll_exports_its_headers_functions_and_nothing_else(built):
    headers = "".join(path.read_text() for path in (matrix.ROOT / "include").rglob("*.h"))
    declared = re.findall(r"^CRATON_API [^(;]*\b(craton_\w+)\(", headers, re.MULTILINE)
    table = objdump("-p", built).partition("[Ordinal/Name Pointer] Table")[2].partition("\n\n")[0]
    assert set(re.findall(r"\[ *\d+\].* (\w+)$", table, re.MULTILINE)) == set(declared)


def test_the_dll_needs_only_windows_itself(built):
    needed = re.findall(r"DLL Name: (\S+)", objdump("-p", built))
    assert sorted(name.lower() for name in needed) == ["kernel32.dll", "msvcrt.dll"]


def test_no_instruction_needs_an_aligned_stack_or_rounds_otherwise(built):
    code = objdump("-d", built)
    assert "vmulps" in code
    assert re.findall(r"\tvmov(?:ap[sd]|dqa) .*%ymm.*", code) == []
    assert re.findall(r"\t(fsqrt|vfn?m(?:add|sub)\w+|v?rcp\w+|v?rsqrt\w+)", code) == []


def test_the_golden_hashes_are_equal(wine):
    matrix.check(dataclasses.replace(ROW, environment=wine))


@pytest.mark.parametrize("name", C_TESTS)
def test_a_c_test_passes(name, built, wine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matrix.run("wine", built / "tests" / "c" / f"{name}.exe", environment=wine)
