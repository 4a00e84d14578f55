"""What `pip install` and CMake choose on Windows, as far as it shows from another system."""

import os
import shutil
import sys
import sysconfig
from types import SimpleNamespace

import pytest
from scikit_build_core.builder.generator import parse_generator
from scikit_build_core.builder.get_requires import GetRequires

from platforms import matrix


def plan_of_pip(monkeypatch, system, platform, generator=None):
    """scikit-build-core's own reading of pyproject.toml, on a machine that has no Ninja."""
    monkeypatch.chdir(matrix.ROOT)
    for name in "CMAKE_ARGS", "CMAKE_GENERATOR", "CMAKE_MAKE_PROGRAM":
        monkeypatch.delenv(name, raising=False)
    if generator:
        monkeypatch.setenv("CMAKE_GENERATOR", generator)
    with monkeypatch.context() as disguise:
        disguise.setenv("PATH", "")
        disguise.setattr(sys, "platform", system)
        disguise.setattr(sysconfig, "get_platform", lambda: platform)
        requires = GetRequires.from_config_settings(None, state="wheel")
        return SimpleNamespace(
            generator=parse_generator(requires.settings.cmake.args),
            installs_ninja=any(name.startswith("ninja") for name in requires.ninja()),
        )


def test_pip_builds_with_ninja_on_windows_and_installs_it(monkeypatch):
    plan = plan_of_pip(monkeypatch, "win32", "win-amd64")
    assert (plan.generator, plan.installs_ninja) == ("Ninja", True)


def test_a_generator_that_the_user_names_is_kept(monkeypatch):
    plan = plan_of_pip(monkeypatch, "win32", "win-amd64", "MinGW Makefiles")
    assert (plan.generator, plan.installs_ninja) == (None, False)


def test_other_systems_keep_their_own_generator(monkeypatch):
    assert plan_of_pip(monkeypatch, "darwin", "macosx-11.0-arm64").generator is None


@pytest.mark.parametrize("driver", ["cl", "gcc"])
def test_clang_for_microsofts_runtime_is_refused_with_the_way_out(driver, tmp_path):
    compiler = matrix.CLANG.replace("clang", "clang-cl") if driver == "cl" else matrix.CLANG
    if not shutil.which(compiler):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"it needs {compiler}")
    settings = {
        "SYSTEM_NAME": "Windows",
        "C_COMPILER": compiler,
        "C_COMPILER_TARGET": "x86_64-pc-windows-msvc",
        "C_COMPILER_WORKS": "ON",  # Microsoft's libraries are not here to link a trial with.
        "TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
    }
    defines = [f"-DCMAKE_{name}={value}" for name, value in settings.items()]
    with pytest.raises(matrix.MatrixError, match=r"Microsoft's\s+runtime(?s:.*)MinGW-w64"):
        matrix.run("cmake", "-G", "Ninja", "-S", matrix.ROOT, "-B", tmp_path, *defines)
