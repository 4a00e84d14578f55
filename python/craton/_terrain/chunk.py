"""One square of a terrain or an endless world."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import PathLike, as_count, as_integer, as_vector
from .._core.arrays import FloatArray, view
from .._core.calls import create
from .._core.errors import ArgumentError
from .._core.handle import Handle, address_of
from .._core.library import CData, ffi, lib
from .._core.unused import FixedOptions
from .._core.viewing import show
from .._mesh.mesh import Mesh
from .._scene.scene import Scene
from .collision import chunk_heightfield

_SPEC = ffi.typeof("craton_chunk_spec *")

# Chunks that share a C scene share its wrapper too, so that `is` tells a restitch from a rebuild.
_scenes: WeakValueDictionary[int, Scene] = WeakValueDictionary()


def new_spec(x: int, z: int, lod: int, neighbor_lods: int | Sequence[int] | None) -> CData:
    spec = ffi.new(_SPEC, (as_integer(x, "x"), as_integer(z, "z"), as_count(lod, "lod")))
    if neighbor_lods is not None:
        sides = as_vector(neighbor_lods, 4, "neighbor_lods")
        spec.neighbor_lods = [as_count(side, "neighbor_lods") for side in sides]
    return spec


class Chunk(FixedOptions, Handle):
    """One square of a `Terrain` or an `EndlessWorld`, with a mesh relative to `origin`.

    Chunks of the same LOD and edges share one index buffer, so an engine uploads it once. Vertices
    that neighbours share have the same bits for height, normal, colour and weights.

    >>> chunk = ct.Terrain(20 * ct.noise()).chunk(3, -2, lod=1)
    >>> chunk.key, chunk.origin.tolist(), chunk.mesh.vertex_count
    ((3, -2), [192.0, 0.0, -128.0], 1089)
    """

    __module__ = "craton"
    _kind = "chunk"

    def __init__(self) -> None:
        raise ArgumentError("make a Chunk with Terrain.chunk or EndlessWorld.chunk")

    @classmethod
    def _original(cls, chunk: object, name: str) -> CData:
        if isinstance(chunk, cls) and "_handle" not in vars(chunk):
            raise ArgumentError(f"{name} is a copy, which only keeps arrays; build it again")
        return cls._handle_of(chunk, name)

    @cached_property
    def key(self) -> tuple[int, int]:
        """Its x and z, counted in chunks."""
        spec = lib.craton_chunk_get_spec(self._handle)
        return spec.x, spec.z

    @cached_property
    def lod(self) -> int:
        """Its cells are `2 ** lod` times as wide as the finest."""
        return int(lib.craton_chunk_get_spec(self._handle).lod)

    @cached_property
    def neighbor_lods(self) -> tuple[int, ...]:
        """The LOD of its north, east, south and west edges. None is below its own."""
        return tuple(lib.craton_chunk_get_spec(self._handle).neighbor_lods)

    @cached_property
    def corner_lods(self) -> tuple[int, ...]:
        """The LOD of its corners' heights, clockwise from the north-west. A terrain's are all 0."""
        return tuple(lib.craton_chunk_get_spec(self._handle).corner_lods)

    @cached_property
    def origin(self) -> NDArray[np.float64]:
        """x, y and z of its corner of least x and z, at y = 0.

        It is rounded by up to a ten-millionth of `chunk_size`, so that `origin` plus a position is
        the same double in both chunks that share an edge.
        """
        origin = np.array(ffi.unpack(lib.craton_chunk_origin(self._handle), 3))
        origin.flags.writeable = False
        return origin

    @cached_property
    def mesh(self) -> Mesh:
        """A square grid of vertices in rows from north to south, and then any skirt's.

        A skirt adds lowered copies of the north, east, south and west edges, in that order.
        """
        return Mesh._share(lib.craton_chunk_mesh(self._handle))

    @cached_property
    def weights(self) -> FloatArray | None:
        """Each layer's share as `[vertices, layers]`, or None if the terrain has no layers.

        They add up to 1 at each vertex. A saved mesh does not hold them.
        """
        buffer = lib.craton_chunk_weights(self._handle)
        if not buffer:
            return None
        values = view(buffer, np.float32, (lib.craton_buffer_size(buffer) // 4,))
        return values.reshape(self.mesh.vertex_count, -1)

    @cached_property
    def scene(self) -> Scene | None:
        """All that stands on its ground, relative to `origin`. A terrain's chunks have None.

        A chunk that only restitches another has the very same scene.
        """
        scene = lib.craton_chunk_scene(self._handle)
        return _scenes.setdefault(address_of(scene), Scene._share(scene)) if scene else None

    def morph_heights(self, previous: "Chunk") -> FloatArray:
        """The y of `previous`, which is the same square, at each of this one's vertices.

        To hide a change of LOD, ease all of an update's chunks from these to their own heights at
        the same pace.

        >>> terrain = ct.Terrain(20 * ct.noise(), resolution=4)
        >>> terrain.chunk(0, 0).morph_heights(terrain.chunk(0, 0, lod=1)).shape
        (25,)
        """
        chunks = self._original(self, "the chunk"), self._original(previous, "previous")
        heights = create("buffer", lib.craton_chunk_morph_heights, *chunks)
        return view(heights, np.float32, (self.mesh.vertex_count,))

    def __getstate__(self) -> dict[str, Any]:
        # A copy has every property already cached, so it needs no C object.
        names = ("key", "lod", "neighbor_lods", "corner_lods", "origin", "mesh", "weights", "scene")
        return {name: getattr(self, name) for name in names}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The first release's pickles have neither of these.
        vars(self).update({"corner_lods": (0, 0, 0, 0), "scene": None} | state)

    def save(self, path: PathLike) -> None:
        """Writes its mesh, which is relative to `origin`, as `Mesh.save` does.

        >>> ct.Terrain(ct.noise(), resolution=8).chunk(0, 0).save("chunk.glb")
        >>> ct.read_mesh("chunk.glb").triangle_count
        128
        """
        self.mesh.save(path)

    heightfield = chunk_heightfield
    show = show

    def __repr__(self) -> str:
        return f"<Chunk {self.key} at LOD {self.lod}>"
