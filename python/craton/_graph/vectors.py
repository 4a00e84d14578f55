"""Vectors and matrices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._core.options import DEFAULT
from .linking import Value, link
from .operations import ports_of

if TYPE_CHECKING:
    from .graph import Graph


def vector(x: Value, y: Value, z: Value | None = None, w: Value | None = None) -> Graph:
    """A vector of 2 to 4 numbers. A tuple does as well wherever a value is taken.

    >>> ct.nodes.vector(1, 2, 3).evaluate()
    array([1., 2., 3.])
    """
    return link("vector", locals())


def dot(a: Value, b: Value) -> Graph:
    """The sum of the products of two vectors' elements.

    >>> ct.nodes.dot((1, 2), (3, 4)).evaluate()
    11.0
    """
    return link("dot", locals())


def cross(a: Value, b: Value) -> Graph:
    """The vector at right angles to two others, by the right hand.

    >>> ct.nodes.cross((1, 0, 0), (0, 1, 0)).evaluate()
    array([0., 0., 1.])
    """
    return link("cross", locals())


def length(value: Value) -> Graph:
    """A vector's length.

    >>> ct.nodes.length((3, 4)).evaluate()
    5.0
    """
    return link("length", locals())


def distance(a: Value, b: Value) -> Graph:
    """The distance between two points.

    >>> ct.nodes.distance((1, 1), (4, 5)).evaluate()
    5.0
    """
    return link("distance", locals())


def normalize(value: Value) -> Graph:
    """The vector scaled to a length of 1.

    >>> ct.nodes.normalize((0, 4)).evaluate()
    array([0., 1.])
    """
    return link("normalize", locals())


def translation(offset: Value) -> Graph:
    """A matrix that moves. `@` applies it to a point, to geometry or to another matrix.

    >>> (ct.nodes.translation((1, 2, 3)) @ (1, 1, 1)).evaluate()
    array([2., 3., 4.])
    """
    return link("translation", locals())


def scaling(factor: Value) -> Graph:
    """A matrix that scales by one factor or three.

    >>> (ct.nodes.scaling(2) @ (1, 2, 3)).evaluate()
    array([2., 4., 6.])
    """
    return link("scaling", locals())


@ports_of("rotation")
def rotation(angle: Value, axis: Value = DEFAULT) -> Graph:
    """A matrix that turns by an angle about an axis, or by three angles about x, y and z.

    >>> round((ct.nodes.rotation(1.5708) @ (1, 0, 0)).z.evaluate())
    -1
    """
    return link("rotation", locals())


@ports_of("align")
def align(target: Value, source: Value = DEFAULT) -> Graph:
    """A matrix that turns the direction `source` onto `target` by the shortest way.

    >>> round((ct.nodes.align((1, 0, 0)) @ (0, 2, 0)).x.evaluate())
    2
    """
    return link("align", locals())


def invert(matrix: Value) -> Graph:
    """The matrix that undoes this one.

    >>> (ct.nodes.scaling(2).invert() @ (2, 4, 6)).evaluate()
    array([1., 2., 3.])
    """
    return link("invert", locals())


def transpose(matrix: Value) -> Graph:
    """The matrix with its rows as columns.

    >>> ct.nodes.translation((1, 2, 3)).transpose().evaluate()[3]
    array([1., 2., 3., 1.])
    """
    return link("transpose", locals())


def transform_direction(matrix: Value, vector: Value) -> Graph:
    """Applies a matrix but for its translation.

    >>> ct.nodes.translation(5).transform_direction((1, 2, 3)).evaluate()
    array([1., 2., 3.])
    """
    return link("transform_direction", locals())
