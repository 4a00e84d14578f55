"""Kinds of argument that subcommands share."""

import math
import os
from argparse import ArgumentTypeError
from pathlib import Path

from .._core.library import lib
from .._core.random import as_seed


def seed(text: str) -> int | str:
    """Digits are that integer. Other text stays text, unless it is empty or not UTF-8."""
    number = int(lib.craton_seed_parse(os.fsencode(text)))
    return text if text and number == as_seed(text) else number


def positive(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise ArgumentTypeError(f"expected a number above 0, got {text!r}")
    return value


def positive_pair(text: str) -> tuple[float, float]:
    """One number for both axes, or two such as 66x93."""
    first, cross, second = text.lower().partition("x")
    return positive(first), positive(second if cross else first)


def count_pair(text: str) -> tuple[int, int]:
    x, z = positive_pair(text)
    if not (x.is_integer() and z.is_integer()):
        raise ArgumentTypeError(f"expected whole numbers such as 512 or 512x256, got {text!r}")
    return int(x), int(z)


def path(text: str) -> Path:
    if not text or text.endswith(("/", os.sep)):
        raise ArgumentTypeError(f"expected the name of a file, got {text!r}")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path raises for an unknown user)


def folder(text: str) -> Path:
    if not text:
        raise ArgumentTypeError("expected the name of a folder")
    return Path(os.path.expanduser(text))  # noqa: PTH111
