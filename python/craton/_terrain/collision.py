"""Ray casts and colliders, which `Terrain`, `Chunk` and `Heightmap` take as methods."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arguments import as_integer
from .._core.arrays import view
from .._core.calls import create
from .._core.handle import Handle
from .._core.library import CData, ffi, lib
from .._core.options import DEFAULT, OptionTable, keywords
from .._core.tuples import public_tuple
from .._core.unused import warn_unused
from .._heightmap.meshing import MESHING
from .._mesh.mesh import Mesh
from .._scene.raycast import Hits, cast_rays

TERRAIN_RAYCAST = OptionTable("terrain_raycast")
REGION = OptionTable("region")
HEIGHTFIELD = OptionTable("heightfield")


@public_tuple
class Heightfield(NamedTuple):
    """Ground as one physics engine's heightfield constructor takes it.

    Attributes:
        engine: "rapier", "bullet", "physx" or "jolt".
        heights: Flat, in the engine's order: `[x, z]` for Rapier and PhysX, `[z, x]` for Bullet and
            Jolt. They are float32, but int16 for PhysX.
        samples: Along x and z. Jolt's are padded with holes to a square.
        counts: The constructor's two counts, in its own order: for Rapier cells along z and x, and
            for the others `samples`.
        scale: For Rapier the whole width and depth, and for the others a cell's. Its y multiplies
            the heights.
        position: Where the shape goes in the world: its middle for Rapier and Bullet, and its
            corner for PhysX and Jolt.
        center: Of the box round the ground.
        min_height, max_height: In metres.
        flip_diagonal: Bullet's `flipQuadEdges`, or the tess flag of every PhysX sample.

    >>> ground = ct.Heightmap([[0, 1, 2], [3, 4, 5]], spacing=10).heightfield("rapier")
    >>> ground.counts, ground.heights.tolist(), ground.scale
    ((1, 2), [0.0, 3.0, 1.0, 4.0, 2.0, 5.0], (20.0, 1.0, 10.0))
    """

    engine: str
    heights: NDArray[Any]
    samples: tuple[int, int]
    counts: tuple[int, int]
    scale: tuple[float, float, float]
    position: tuple[float, float, float]
    center: tuple[float, float, float]
    min_height: float
    max_height: float
    flip_diagonal: bool


def _heightfield(function: Any, source: tuple[Any, ...], options: CData) -> Heightfield:
    if options.engine != lib.CRATON_PHYSICS_PHYSX:
        warn_unused(HEIGHTFIELD, HEIGHTFIELD.read(options), "height_step", "but for PhysX")
    made = ffi.new("craton_heightfield *")
    heights = create("buffer", function, *source, options, made)
    dtype: Any = np.int16 if options.engine == lib.CRATON_PHYSICS_PHYSX else np.float32
    return Heightfield(
        engine=HEIGHTFIELD.read(options)["engine"],
        heights=view(heights, dtype, (made.samples[0] * made.samples[1],)),
        samples=tuple(made.samples),
        counts=tuple(made.counts),
        scale=tuple(made.scale),
        position=tuple(made.position),
        center=tuple(made.center),
        min_height=made.min_height,
        max_height=made.max_height,
        flip_diagonal=bool(made.flip_diagonal),
    )


@keywords(HEIGHTFIELD, MESHING)
def heightmap_heightfield(
    self: Handle,
    engine: str = DEFAULT,
    *,
    diagonal: str = DEFAULT,
    height_step: float | None = DEFAULT,
) -> Heightfield:
    """A collider for a physics engine, which lies as `to_mesh()` does, centred on the origin.

    Args:
        engine: "rapier", "bullet", "physx" or "jolt".
        diagonal: The one that the mesh has. Rapier needs "northeast", and Jolt "northwest".
        height_step: Metres to one unit of PhysX's integers; by default 1 / 1024 or what fits.

    >>> ct.Heightmap([[0, 1, 2], [3, 4, 5]]).heightfield("bullet").position
    (0.0, 2.5, 0.0)
    """
    options = locals()
    source = (self._handle, MESHING.fill(options).diagonal)
    return _heightfield(lib.craton_heightmap_heightfield, source, HEIGHTFIELD.fill(options))


@keywords(HEIGHTFIELD, REGION)
def heightfield(
    self: Handle,
    x: int,
    z: int,
    engine: str = DEFAULT,
    *,
    chunks: int | tuple[int, int] = DEFAULT,
    lod: int = DEFAULT,
    height_step: float | None = DEFAULT,
) -> Heightfield:
    """A collider for a physics engine: chunk (x, z), or a block that runs east and south from it.

    Args:
        engine: "rapier", "bullet", "physx" or "jolt". Jolt needs a terrain whose diagonal is
            "northwest", and Rapier one with the default.
        chunks: How many, along both axes or along x and z.
        height_step: Metres to one unit of PhysX's integers; by default 1 / 1024 or what fits.
        lod: The level of detail whose triangles it has.

    >>> ground = ct.Terrain(20 * ct.noise()).heightfield(3, -2, "rapier", chunks=(2, 1))
    >>> ground.counts, ground.scale, ground.position
    ((64, 128), (128.0, 1.0, 64.0), (256.0, 0.0, -96.0))
    """
    options = locals()
    source = (self._handle, as_integer(x, "x"), as_integer(z, "z"), REGION.fill(options))
    return _heightfield(lib.craton_terrain_heightfield, source, HEIGHTFIELD.fill(options))


@keywords(HEIGHTFIELD)
def chunk_heightfield(
    self: Any, engine: str = DEFAULT, *, height_step: float | None = DEFAULT
) -> Heightfield:
    """A collider for a physics engine, with its vertices' heights, which meets its neighbours'.

    Args:
        engine: "rapier", "bullet", "physx" or "jolt". Jolt needs a terrain whose diagonal is
            "northwest". In an endless world, give it `mesh` instead.
        height_step: Metres to one unit of PhysX's integers; by default 1 / 1024 or what fits.

    >>> ground = ct.Terrain(20 * ct.noise()).chunk(3, -2, lod=1).heightfield("rapier")
    >>> ground.counts, ground.position
    ((32, 32), (224.0, 0.0, -96.0))
    """
    options = HEIGHTFIELD.fill(locals())
    return _heightfield(lib.craton_chunk_heightfield, (self._original(self, "the chunk"),), options)


@keywords(REGION)
def collision_mesh(
    self: Handle, x: int, z: int, *, chunks: int | tuple[int, int] = DEFAULT, lod: int = DEFAULT
) -> Mesh:
    """Bare triangles for a physics engine: chunk (x, z), or `chunks` east and south from it.

    The vertices are relative to that chunk's origin. There is no skirt, and no vertex twice.

    >>> ct.Terrain(20 * ct.noise()).collision_mesh(3, -2, chunks=2, lod=3)
    <Mesh of 289 vertices and 512 triangles>
    """
    region = REGION.fill(locals())
    key = (as_integer(x, "x"), as_integer(z, "z"))
    return Mesh._create(lib.craton_terrain_collision_mesh, self._handle, *key, region)


@keywords(TERRAIN_RAYCAST)
def raycast(
    self: Handle,
    origins: ArrayLike,
    directions: ArrayLike,
    *,
    max_distance: float | None = DEFAULT,
    lod: int = DEFAULT,
    cull_back_faces: bool = DEFAULT,
) -> Hits:
    """Where each ray first meets the triangles of chunks at `lod`, edits included.

    `origins` and `directions` end in an axis of x, y and z, and broadcast against each other. A ray
    costs as much as the cells that it crosses, and one into the sky runs its whole `max_distance`,
    so keep that short, or raise `lod`. With None, a ray that crosses over 1,048,576 cells is an
    error.

    A ray from below hits too, unless `cull_back_faces` is set. A hit's `triangle` is a row of its
    chunk's indices.

    >>> ct.Terrain(ct.constant(2)).raycast((0, 5, 0), (4, -3, 0)).point.round(9)
    array([4., 2., 0.])
    """
    max_distance = np.inf if max_distance is None else max_distance
    options = TERRAIN_RAYCAST.fill(locals())
    return cast_rays(lib.craton_terrain_raycast, self._handle, origins, directions, options)
