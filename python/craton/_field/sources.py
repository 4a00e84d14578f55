"""Fields that are not noise and take no other field."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._core.arguments import as_number
from .._core.arrays import FloatArray, as_array, pointer
from .._core.calls import context
from .._core.errors import ArgumentError
from .._core.library import lib
from .._core.options import DEFAULT, OptionTable, keywords
from .field import Field, as_axis

SAMPLES = OptionTable("samples")


def constant(value: float) -> Field:
    """The same number everywhere. Wherever a field is taken as an input, a number will do too.

    >>> ct.constant(3)(10, 20)
    3.0
    """
    return Field._create(lib.craton_field_constant, context, as_number(value, "value"))


def coordinate(axis: str) -> Field:
    """The position's own "x", "y" or "z". In 2D, y is 0.

    >>> dunes = (0.1 * ct.coordinate("x")).sin()
    >>> dunes(0, 50)
    0.0
    """
    return Field._create(lib.craton_field_coordinate, context, as_axis(axis))


def distance(points: ArrayLike) -> Field:
    """The distance to a point, or to the polyline through a list of points.

    A point is (x, z), and y is then ignored, or it is (x, y, z).

    >>> ct.distance((0, 0))(3, 4)
    5.0
    >>> ct.distance([(0, 0), (100, 0), (100, 100)])(50, 7)
    7.0
    """
    given = as_array(points, np.float64, "points")
    if given.ndim not in (1, 2) or given.shape[-1] not in (2, 3):
        raise ArgumentError(
            f"points must be (x, z), (x, y, z) or a list of either, got shape {given.shape}"
        )
    rows = np.atleast_2d(given)
    return Field._create(lib.craton_field_distance, context, pointer(rows), *rows.shape)


@keywords(SAMPLES)
def sampled(
    values: FloatArray,
    *,
    spacing: float | Sequence[float] = DEFAULT,
    origin: Sequence[float] = DEFAULT,
    interpolation: str = DEFAULT,
    edge: str = DEFAULT,
) -> Field:
    """A snapshot of a C-contiguous [z, x] grid."""
    options = SAMPLES.fill(locals())
    height, width = values.shape
    return Field._create(lib.craton_field_samples, context, pointer(values), width, height, options)
