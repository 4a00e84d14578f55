"""The C library as its users get it: built, installed, and then moved somewhere else."""

import functools
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from support.common import ROOT

BUILD = ROOT / "build" / "installed"
WORK = ROOT / "build" / "consumers"
FIRST_PREFIX = WORK / "first"


def tool(*names):
    """The first of these programs that is installed. CI may not skip a test for lack of one."""
    for name in names:
        if found := shutil.which(name):
            return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")


def attempt(*command, cwd=None, input=None, **variables):
    return subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        input=input,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
    )


def run(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def configure(source, build, *arguments, **variables):
    return run("cmake", "-G", "Ninja", "-S", source, "-B", build, *arguments, **variables)


def pkg_config(libdir, *arguments):
    found = run(tool("pkg-config"), *arguments, "craton", PKG_CONFIG_PATH=libdir / "pkgconfig")
    return shlex.split(found)


def _path_without_python():
    """A folder of links to every program on PATH that is neither Python nor a script of it."""
    folder = WORK / "bin"
    folder.mkdir()
    (WORK / "where.cmake").write_text('message(STATUS "${CMAKE_COMMAND}")')
    # pip's cmake is a Python script that starts the real one.
    cmake = run(tool("cmake"), "-P", WORK / "where.cmake").removeprefix("-- ").strip()
    programs = {"cmake": Path(cmake)}
    for place in filter(Path.is_dir, map(Path, os.get_exec_path())):
        for program in filter(Path.is_file, place.iterdir()):
            if program.name not in programs and not _is_python(program):
                programs[program.name] = program.absolute()
    for name, program in programs.items():
        (folder / name).symlink_to(program)
    return folder


def _is_python(program):
    if program.name.startswith(("python", "pypy")) or not os.access(program, os.R_OK):
        return True
    with program.open("rb") as file:
        start = file.readline(200)
    return start.startswith(b"#!") and b"python" in start


@functools.cache
def prefix():
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    path = _path_without_python()
    settings = ["-DCMAKE_INSTALL_LIBDIR=lib", "-DCRATON_WARNINGS_AS_ERRORS=ON"]
    settings.append("-DCMAKE_C_COMPILER=gcc")  # By the name that other builds use, for ccache.
    configure(ROOT, BUILD, *settings, PATH=path)
    run("cmake", "--build", BUILD, "-j2", PATH=path)
    run("cmake", "--install", BUILD, "--prefix", FIRST_PREFIX, PATH=path)
    return FIRST_PREFIX.rename(WORK / "moved")
