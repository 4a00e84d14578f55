"""An endless world in the viewer, and its map."""

import io
from collections.abc import Sequence
from typing import Any

from .._core.arguments import as_vector
from .._endless.world import EndlessWorld
from .._mesh.mesh import Mesh
from .._scene.environment import Environment, as_environment
from .._scene.scene import Scene
from .._terrain.chunk import Chunk
from .._terrain.streamer import Changes, Streamer
from .streamed import FARTHEST, Client, StreamedSubject, within
from .subject import Answer, Params

MAP_SIZES = (500, 400_000)
"""The least and the most metres across a map."""

_MAP_PIXELS = 768
_MAP_SAMPLES = 400
_WIDEST_MARKED_MAP = 10_000
_LIT_SIZE = 3000
"""The haze is that of an area of this many metres, as a finite world has it."""
_VILLAGE_REACH = 2500
_FIRST_BUDGET = 4


class EndlessSubject(StreamedSubject):
    """`ct.show` describes the options."""

    title = "Endless world"
    budget = 128

    def __init__(
        self,
        land: EndlessWorld,
        *,
        start: Sequence[float] | None = None,
        view_distance: float = 10_000,
        detail: float = 1,
        environment: Environment | str = "morning",
    ) -> None:
        self._land = land
        self._view: dict[str, Any] = {"view_distance": view_distance, "detail": detail}
        self._new_streamer()  # A bad option is refused before the search for a spawn point.
        self.environment = as_environment(environment)
        if start is None:
            (x, y, z), yaw = land.spawn
        else:
            x, z = (within(at, "start", -FARTHEST, FARTHEST) for at in as_vector(start, 2, "start"))
            y, yaw = self._height_at(x, z), 0.0
        super().__init__(land.chunk_size, (x, z))
        if isinstance(environment, str):
            self.environment = self.environment_at(environment)
        self.spawn = (*self._to_page(x, y, z), yaw)
        villages = land.places((x, z), min(_VILLAGE_REACH, view_distance), kind="village")
        self.places = tuple(
            {"name": name, "position": self._to_page(*position), "yaw": facing}
            for name, position, facing in [
                ("Spawn" if start is None else "Start", (x, y, z), yaw),
                *((village.name, village.position, village.yaw) for village in villages),
            ]
        )

    def environment_at(self, time: str) -> Environment:
        return self._land.area(self._start, _LIT_SIZE).environment(time)

    def describe(self) -> dict[str, Any]:
        described = super().describe()
        described["terrain"] |= {"is_world": True, "map_sizes": MAP_SIZES}
        return described

    def answer(self, name: str, params: Params) -> Answer:
        if name == "map":
            return self._map(*self._from_page(params), params.get("size"))
        if name == "place":
            x, z = self._from_page(params)
            return {"position": self._to_page(x, self._height_at(x, z), z)}, []
        return super().answer(name, params)

    def _height_at(self, x: float, z: float) -> float:
        """Of the true ground near a place, or of the sea over it."""
        heights = self._land.area((x, z), 6).heightmap.heights
        return max(float(heights[len(heights) // 2, len(heights) // 2]), 0.0)

    def _map(self, x: float, z: float, size: object) -> Answer:
        metres = within(size, "size", *MAP_SIZES)
        area = self._land.area((x, z), metres, resolution=_MAP_SAMPLES)
        file = io.BytesIO()
        picture = area.preview(_MAP_PIXELS, marks=metres <= _WIDEST_MARKED_MAP)
        picture.save(file, "PNG", compress_level=1)
        east, _, south = self._to_page(*area.origin.tolist())
        return {"x": east, "z": south, "size": area.size[0]}, [file.getvalue()]

    def _new_streamer(self) -> Streamer:
        return self._land.streamer(**self._view)

    def _update(self, client: Client, x: float, z: float, budget: int | None) -> Changes:
        """Near chunks are slow to make and come first, so answers start small and grow."""
        if client.place != self._key_at(x, z):
            client.place, client.coarsest = self._key_at(x, z), 0
        most = budget and min(budget, _FIRST_BUDGET << client.coarsest)
        changes = client.streamer.update(x, z, most)
        lods = [chunk.lod for chunk in changes.added or changes.updated]
        client.coarsest = max(client.coarsest, min(lods, default=0))
        return changes

    def _look_of(self, chunk: Chunk) -> tuple[Mesh, Scene]:
        assert chunk.scene is not None
        return chunk.mesh, chunk.scene
