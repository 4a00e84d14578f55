"""The nodes that a `Graph` is written with. Most are also its methods, for chains.

>>> from craton import nodes as g
>>> g.grid(8, subdivisions=8).displace(g.sin(g.position.x)).build().vertex_count
81
"""

from ._graph.geometry import (
    bounds_max,
    bounds_min,
    compute_normals,
    displace,
    face_count,
    flip,
    merge,
    once,
    pick,
    set_colors,
    set_material,
    set_normals,
    set_positions,
    set_tangents,
    set_uvs,
    shade,
    subdivide,
    transform,
    vertex_count,
    weld,
)
from ._graph.graph import Graph as _Graph
from ._graph.instancers import (
    instance_in_volume,
    instance_linear,
    instance_on_faces,
    instance_on_vertices,
    instance_radial,
    instance_times,
)
from ._graph.linking import constant, node, parameter
from ._graph.sources import (
    box,
    capsule,
    cylinder,
    disc,
    grid,
    icosphere,
    plane,
    point_list,
    sphere,
    torus,
)
from ._graph.values import (
    abs,
    acos,
    asin,
    atan,
    atan2,
    ceil,
    clamp,
    cos,
    ease,
    exp,
    floor,
    fract,
    lerp,
    log,
    max,
    min,
    random,
    remap,
    round,
    sample,
    sign,
    sin,
    smoothstep,
    sqrt,
    step,
    tan,
    texture,
    where,
)
from ._graph.vectors import (
    align,
    cross,
    distance,
    dot,
    invert,
    length,
    normalize,
    rotation,
    scaling,
    transform_direction,
    translation,
    transpose,
    vector,
)

__all__ = [
    "abs",
    "acos",
    "align",
    "asin",
    "atan",
    "atan2",
    "bounds_max",
    "bounds_min",
    "box",
    "capsule",
    "ceil",
    "clamp",
    "color",
    "compute_normals",
    "constant",
    "cos",
    "cross",
    "cylinder",
    "disc",
    "displace",
    "distance",
    "dot",
    "ease",
    "exp",
    "face_count",
    "face_id",
    "flip",
    "floor",
    "fract",
    "grid",
    "icosphere",
    "instance_id",
    "instance_in_volume",
    "instance_linear",
    "instance_on_faces",
    "instance_on_vertices",
    "instance_radial",
    "instance_times",
    "invert",
    "length",
    "lerp",
    "log",
    "loop_id",
    "max",
    "merge",
    "min",
    "node",
    "normal",
    "normalize",
    "once",
    "parameter",
    "pick",
    "plane",
    "point_list",
    "position",
    "random",
    "remap",
    "rotation",
    "round",
    "sample",
    "scaling",
    "set_colors",
    "set_material",
    "set_normals",
    "set_positions",
    "set_tangents",
    "set_uvs",
    "shade",
    "sign",
    "sin",
    "smoothstep",
    "sphere",
    "sqrt",
    "step",
    "subdivide",
    "tan",
    "tangent",
    "texture",
    "torus",
    "transform",
    "transform_direction",
    "translation",
    "transpose",
    "uv",
    "vector",
    "vertex_count",
    "vertex_id",
    "weld",
    "where",
]


def _element(name: str, docstring: str) -> _Graph:
    """A node with a docstring of its own, for `help` to show."""
    made = node(name)
    made.__doc__ = docstring
    return made


position = _element(
    "position",
    """Where the vertex or the instance is.

    >>> g = ct.nodes
    >>> g.box().set_positions(g.position * (1, 3, 1)).build().volume
    3.0
    """,
)
normal = _element(
    "normal",
    """The way that the surface faces there.

    >>> g = ct.nodes
    >>> g.grid().set_positions(g.position + 2 * g.normal).build().bounds[:, 1].tolist()
    [2.0, 2.0]
    """,
)
uv = _element(
    "uv",
    """The vertex's place in a picture.

    >>> g = ct.nodes
    >>> g.grid().set_uvs(4 * g.uv).build().uvs.max().item()
    4.0
    """,
)
color = _element(
    "color",
    """The vertex's linear red, green, blue and alpha.

    >>> g = ct.nodes
    >>> g.box().set_colors("red").set_colors(0.5 * g.color.rgb).build().colors[0].tolist()
    [0.5, 0.0, 0.0, 1.0]
    """,
)
tangent = _element(
    "tangent",
    """The vertex's tangent and handedness.

    >>> g = ct.nodes
    >>> sheet = g.constant(ct.shapes.grid().with_tangents())
    >>> sheet.set_positions(g.position + g.tangent.xyz).build().bounds[:, 0].tolist()
    [0.5, 1.5]
    """,
)
vertex_id = _element(
    "vertex_id",
    """The vertex's number, from 0.

    >>> g = ct.nodes
    >>> g.grid().set_positions((0, g.vertex_id, 0)).build().positions[:, 1].tolist()
    [0.0, 1.0, 2.0, 3.0]
    """,
)
face_id = _element(
    "face_id",
    """The number of the triangle that an instance stands on, from 0.

    >>> g = ct.nodes
    >>> dots = g.point_list([(0, 0, 0)]).instance_on_faces(g.grid(), offset=(0, g.face_id, 0))
    >>> dots.build().bounds[:, 1].tolist()
    [0.0, 1.0]
    """,
)
loop_id = _element(
    "loop_id",
    """The turn of the nearest loop, over vertices or over instances, from 0.

    >>> g = ct.nodes
    >>> g.grid().instance_times(3, offset=(0, g.loop_id, 0)).build().bounds[:, 1].tolist()
    [0.0, 2.0]
    """,
)
instance_id = _element(
    "instance_id",
    """The copy's number, from 0.

    >>> g = ct.nodes
    >>> g.box().instance_linear(3, (5, 0, 0), scale=g.instance_id + 1).build().volume
    36.0
    """,
)
