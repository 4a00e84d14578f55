"""Positions, rotations and scales as the C library takes them."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import as_array
from .._core.errors import ArgumentError
from .._core.library import CData, ffi, lib

Vector: TypeAlias = Sequence[float] | NDArray[np.number]

Rotation: TypeAlias = float | Vector
"""Radians about y; or about x, y and z, applied as z, x, y; or a quaternion x, y, z, w."""

Scale: TypeAlias = float | Vector


def as_xyz(value: float | Vector, name: str, *, one_for_all: bool = False) -> list[float]:
    numbers = as_array(value, np.float64, name)
    if numbers.shape == (3,) or (one_for_all and numbers.shape == ()):
        return [float(number) for number in np.broadcast_to(numbers, 3)]
    either = "one number or " if one_for_all else ""
    raise ArgumentError(f"{name} must be {either}(x, y, z), got shape {numbers.shape}")


def as_transform(position: Vector = (0, 0, 0), rotation: Rotation = 0, scale: Scale = 1) -> CData:
    """A `craton_transform *`. The C function that takes it checks its values."""
    transform = ffi.new("craton_transform *")
    transform.position = as_xyz(position, "position")
    transform.scale = as_xyz(scale, "scale", one_for_all=True)
    turn = as_array(rotation, np.float64, "rotation")
    if turn.shape == (4,):
        transform.rotation = turn.tolist()
    elif turn.shape == (3,):
        lib.craton_transform_set_angles(transform, *turn.tolist())
    elif turn.shape == ():
        lib.craton_transform_set_angles(transform, 0, float(turn), 0)
    else:
        raise ArgumentError(
            f"rotation must be one angle, three angles or a quaternion, got shape {turn.shape}"
        )
    return transform
