"""The terrain class."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arguments import as_count, as_number, as_vector
from .._core.calls import create
from .._core.errors import ArgumentError
from .._core.handle import Handle
from .._core.library import lib
from .._core.options import DEFAULT, OptionTable, keywords
from .._core.origins import Origin, origin_of
from .._core.unused import FixedOptions
from .._core.viewing import show
from .._field.field import Field
from .._heightmap.heightmap import Heightmap
from .._mesh.mesh import Mesh
from . import edits, recipe
from .chunk import Chunk, new_spec
from .collision import collision_mesh, heightfield, raycast
from .grass import grass
from .painting import Layer, paint
from .scatter import scatter
from .streamer import follow, planner, spec_of, streamer
from .surface import read_surface

TERRAIN = OptionTable("terrain")


def _as_ground(source: object, edge: str | None) -> Field:
    if isinstance(source, Heightmap):
        return source.to_field() if edge is None else source.to_field(edge=edge)
    if not isinstance(source, Field):
        raise ArgumentError(f"source must be a Field or a Heightmap, got {type(source).__name__}")
    if edge is not None:
        raise ArgumentError("edge is for a heightmap; a field has none")
    return source


class Terrain(FixedOptions, Handle):
    """Endless ground, cut into square chunks. Threads may share one.

    A cell is at least a millimetre wide. With `colors`, there is no sea unless you give its level.
    The snow line defaults to four fifths of the way up the ground within 3 km of the origin, or up
    a heightmap, and at least 120 m above the lowest ground.

    Args:
        source: A field of heights, or a heightmap, whose first sample goes at the origin.
        chunk_size: Metres along a chunk's side.
        resolution: Cells along it. LOD n needs `2 ** n` to divide it.
        edge: Past a heightmap, "clamp" (the default) carries its edge on and "wrap" repeats it.
        skirt: Metres that a curtain hangs from each chunk's edges.
        diagonal: Which way cells are cut, "northeast" or "northwest".
        texture_size: Metres after which UVs repeat; by default they span each chunk from 0 to 1.
        colors: True for natural grass, rock and snow, or a dict of the colour options of
            `Heightmap.to_mesh`, such as `{"snow_line": 90, "sea_level": 0}`.
        layers: Up to 16 of `Layer`, which give chunks texture weights. Without `colors`, they
            colour the ground too.

    >>> terrain = ct.Terrain(30 * ct.noise(fractal="fbm"), chunk_size=64, colors=True)
    >>> terrain.chunk(3, -2).mesh
    <Mesh of 4,225 vertices and 8,192 triangles, with normals, uvs, colors>
    """

    __module__ = "craton"
    _kind = "terrain"
    _fixed = (*TERRAIN.defaults, "source", "edge", "colors", "layers")

    @keywords(TERRAIN)
    def __init__(
        self,
        source: Field | Heightmap,
        chunk_size: float = DEFAULT,
        resolution: int = DEFAULT,
        *,
        edge: str | None = None,
        skirt: float = DEFAULT,
        diagonal: str = DEFAULT,
        texture_size: float | None = DEFAULT,
        colors: bool | Mapping[str, Any] = False,
        layers: Iterable[Layer] = (),
    ) -> None:
        options = TERRAIN.fill(locals())
        ground = _as_ground(source, edge)
        self._handle = create(self._kind, lib.craton_terrain_create, ground._handle, options)
        layers = list(layers) if isinstance(layers, Iterator) else layers
        paint(self._handle, colors, layers)
        if origin := origin_of(source):
            same = TERRAIN.read(options) | {"colors": colors, "layers": layers}
            self._origin = Origin(origin.seed, lambda seed: Terrain(origin.make(seed), **same))

    @property
    def field(self) -> Field:
        """The smooth ground that it samples, without edits."""
        return Field._share(lib.craton_terrain_field(self._handle))

    @property
    def chunk_size(self) -> float:
        """Metres along a chunk's side."""
        return float(lib.craton_terrain_get_options(self._handle).chunk_size)

    @property
    def resolution(self) -> int:
        """Cells along a chunk's side at LOD 0."""
        return int(lib.craton_terrain_get_options(self._handle).resolution)

    @property
    def max_lod(self) -> int:
        """The coarsest LOD that the resolution allows."""
        return int(lib.craton_terrain_max_lod(self._handle))

    def chunk(
        self, x: int, z: int, lod: int = 0, *, neighbor_lods: int | Sequence[int] | None = None
    ) -> Chunk:
        """The ground from (x, z) times `chunk_size` up to the next chunk.

        `neighbor_lods` are those to the north (-z), east, south and west. An edge is stitched to a
        coarser neighbour, and a finer one counts as equal.

        So x = -0.5 m lies in chunk -1. UVs leave out whole repeats of the texture, and stay
        precise.

        >>> terrain = ct.Terrain(20 * ct.noise(), resolution=4)
        >>> terrain.chunk(0, 0, neighbor_lods=(0, 2, 0, 0)).mesh.triangle_count
        29
        """
        spec = new_spec(x, z, lod, neighbor_lods)
        return Chunk._create(lib.craton_terrain_chunk, self._handle, spec)

    @overload
    def height_at(self, x: float, z: float, lod: int = 0) -> float: ...
    @overload
    def height_at(self, x: ArrayLike, z: ArrayLike, lod: int = 0) -> Any: ...
    def height_at(self, x: ArrayLike, z: ArrayLike, lod: int = 0) -> Any:
        """The y of the triangles that unstitched chunks draw at `lod`. Arrays broadcast.

        Within one cell of a stitched edge, the drawn ground differs.

        >>> bowl = ct.Terrain(ct.coordinate("x") ** 2)
        >>> bowl.height_at(0.5, 0), bowl.height_at([0.5, 2], 0, lod=1).tolist()
        (0.5, [1.0, 4.0])
        """
        level = as_count(lod, "lod")
        return read_surface(lib.craton_terrain_surface, self._handle, x, z, level, normals=False)

    def normal_at(self, x: ArrayLike, z: ArrayLike, lod: int = 0) -> NDArray[np.float64]:
        """The unit normal of the triangle that `height_at` stands on, as `[..., 3]`.

        >>> ct.Terrain(0.75 * ct.coordinate("x")).normal_at(5, 5).tolist()
        [-0.6, 0.8, 0.0]
        """
        level = as_count(lod, "lod")
        normals: NDArray[np.float64] = read_surface(
            lib.craton_terrain_surface, self._handle, x, z, level, normals=True
        )
        return normals

    def to_mesh(
        self,
        width: float | None = None,
        depth: float | None = None,
        *,
        center: Sequence[float] = (0, 0),
        lod: int = 0,
    ) -> Mesh:
        """The ground round `center` as one mesh, to render or save, with `center` at its origin.

        It has the whole cells that cover `width` by `depth` metres: by default a square of eight
        chunks a side.

        >>> ct.Terrain(20 * ct.noise(), colors=True).to_mesh(200, 100, center=(1e9, 0), lod=1)
        <Mesh of 5,151 vertices and 10,000 triangles, with normals, uvs, colors>
        """
        x, z = (as_number(axis, "center") for axis in as_vector(center, 2, "center"))
        if width is None:
            width = 8 * self.chunk_size if depth is None else depth
        size = as_number(width, "width"), as_number(width if depth is None else depth, "depth")
        level = as_count(lod, "lod")
        return Mesh._create(lib.craton_terrain_to_mesh, self._handle, x, z, *size, level)

    edit = edits.edit
    edit_count = property(edits.edit_count)
    to_json = recipe.to_json
    from_json = classmethod(recipe.from_json)
    save = recipe.save
    load = classmethod(recipe.load)
    __reduce__ = recipe.reduce
    scatter = scatter
    grass = grass
    streamer = streamer
    planner = planner
    _follow = follow
    _spec_of = staticmethod(spec_of)
    raycast = raycast
    heightfield = heightfield
    collision_mesh = collision_mesh

    show = show

    def __repr__(self) -> str:
        return f"<Terrain in chunks of {self.chunk_size:g} m and {self.resolution} cells a side>"
