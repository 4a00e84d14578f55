"""Every generator gives the same bits from each compiler, on each CPU."""

import os
import platform
import re
import sys
from dataclasses import replace

import pytest

from platforms import matrix

pytestmark = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="its host is x86-64 Linux"
)


def ready(name):
    row = matrix.ROWS[name]
    if missing := row.missing_tools():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"it needs {' and '.join(missing)}")
    return row


@pytest.mark.parametrize("name", matrix.ROWS)
def test_the_golden_hashes_are_equal(name):
    matrix.check(ready(name))


@pytest.mark.parametrize("name", ["aarch64-gcc", "aarch64-clang"])
def test_arm_code_is_vectorised_with_no_fused_or_estimating_instruction(name):
    library = matrix.make(ready(name).build) / "libcraton.so"
    code = matrix.run("aarch64-linux-gnu-objdump", "-d", "--no-show-raw-insn", library)
    assert re.search(r"\tfmul\tv\d+\.4s", code)
    inexact = r"\t(fn?m(?:add|sub)|fml[as]\w*|fcmla|frecp\w|frsqrt\w)\t"
    assert re.findall(inexact, code) == []


def test_a_row_fails_if_its_kernels_did_not_run():
    row = ready("gcc-O3")
    with pytest.raises(matrix.MatrixError, match="should run"):
        matrix.check(replace(row, kernels=(*row.kernels, "neon"), full_size=False))


def test_arms_floating_point_mode_changes_no_result():
    row = ready("aarch64-gcc")
    folder = matrix.make(row.build, "test_float_mode")
    matrix.run(*row.launcher, folder / "tests" / "c" / "test_float_mode")
