"""A subject for anything that Craton makes."""

import inspect
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from .._core.errors import ArgumentError, CratonError
from .._core.options import unknown_name
from .._core.origins import Origin, origin_of
from .._core.random import Random, Seed, as_seed, parse_seed
from .._endless.area import Area
from .._endless.world import EndlessWorld
from .._field.field import Field
from .._graph.graph import Graph
from .._heightmap.heightmap import Heightmap
from .._mesh.builder import MeshBuilder
from .._mesh.mesh import Mesh
from .._scene.scene import Scene
from .._terrain.chunk import Chunk
from .._terrain.terrain import Terrain
from .._tiles.tile_map import TileMap
from .._world.world import World
from . import scenes
from .endless import EndlessSubject
from .subject import Answer, Params, Request, Subject
from .terrain import TerrainSubject

MAX_SEED_LENGTH = 10_000
_NOISE_HEIGHT = 20
_UNTYPEABLE = re.compile(r"\A[\s\ufeff]|[\s\ufeff]\Z|[\0-\x1f\ud800-\udfff]")
"""What the box would trim or drop."""


def _typed_seed(text: object) -> int | str:
    if not isinstance(text, str) or len(text) > MAX_SEED_LENGTH:
        raise ArgumentError(f"a seed must be text of at most {MAX_SEED_LENGTH:,} characters")
    return parse_seed(text)


def _in_box(seed: int | str) -> str:
    """What gives an equal seed when it is typed."""
    fits = isinstance(seed, str) and 0 < len(seed) <= MAX_SEED_LENGTH
    text = str(seed)
    is_kept = fits and not _UNTYPEABLE.search(text) and parse_seed(text) == text
    return text if is_kept else str(as_seed(seed))


class Generated(Subject):
    """What a function makes, which it can make again from another seed or other arguments."""

    def __init__(
        self,
        make: Callable[[Any], object],
        seed: Seed | None,
        first: object = None,
        title: str | None = None,
        options: Params | None = None,
    ) -> None:
        self._make, self._title, self._options = make, title, options or {}
        self.seed = as_seed(seed) if isinstance(seed, Random) else seed
        self._revision = 0
        self._show(make(self.seed) if first is None else first)

    def _show(self, thing: object) -> None:
        self.current = fixed_subject(thing, **self._options)
        self._revision += 1
        self.title = self._title or self.current.title

    def remake(self, seed: int | str | None) -> None:
        """If it fails, what was shown stays."""
        self._show(self._make(seed))
        self.seed = seed

    def answer(self, name: str, params: Params) -> Answer:
        if name == "reseed" and self.seed is not None:
            self.remake(_typed_seed(str(params.get("seed", 0))))
            name = "describe"
        elif name != "describe" and params.get("revision", self._revision) != self._revision:
            return {"is_outdated": True}, []  # Another view has made it again.
        content, buffers = self.current.answer(name, params)
        if name == "describe":
            seed = None if self.seed is None else _in_box(self.seed)
            content = content | {"seed": seed, "title": self.title, "revision": self._revision}
        return content, buffers

    def stored(self) -> list[Request]:
        return self.current.stored()


def _field_subject(field: Field, **options: Any) -> Subject:
    """Bare noise, from -1 to 1, would look flat in metres."""
    across = np.linspace(-2000, 2000, 64)
    is_bare = np.abs(field(*np.meshgrid(across, across))).max() <= 2
    subject = TerrainSubject(Terrain(field * _NOISE_HEIGHT if is_bare else field), **options)
    if is_bare:
        subject.title = f"Field, with 1 shown as {_NOISE_HEIGHT} m"
    return subject


_MAKERS: dict[type, Callable[..., Subject]] = {
    Subject: lambda subject: subject,
    World: scenes.WorldSubject,
    Area: scenes.AreaSubject,
    Scene: lambda scene: scenes.SceneSubject(scene, "Village" if origin_of(scene) else "Scene"),
    Mesh: scenes.mesh_subject,
    MeshBuilder: lambda builder: scenes.mesh_subject(builder.to_mesh()),
    Heightmap: scenes.heightmap_subject,
    TileMap: scenes.level_subject,
    Graph: lambda graph: scenes.SceneSubject(graph.build_scene(), "Graph"),
    Chunk: lambda chunk: scenes.mesh_subject(chunk.mesh, f"Chunk {chunk.key}", chunk.origin),
    EndlessWorld: EndlessSubject,
    Terrain: TerrainSubject,
    Field: _field_subject,
}


def fixed_subject(thing: object, **options: Any) -> Subject:
    """One that cannot be reseeded. Only endless ground has options."""
    streamed = EndlessSubject if isinstance(thing, EndlessWorld) else TerrainSubject
    known = list(inspect.signature(streamed).parameters)[1:]
    for name in options:
        if name not in known:
            raise unknown_name("option", name, [*known, "seed", "title", "height"])
        if not isinstance(thing, EndlessWorld | Terrain | Field):
            raise ArgumentError(f"{name} is an option for endless ground: a Terrain or a Field")
    for kind, make in _MAKERS.items():
        if isinstance(thing, kind):
            return make(thing, **options)
    kinds = ", ".join(kind.__name__ for kind in _MAKERS if kind is not Subject)
    raise ArgumentError(f"cannot show a {type(thing).__name__}; expected one of {kinds}")


def _is_unchanged(thing: Any, origin: Origin) -> bool:
    """Another seed would silently drop what was done to a thing after it was generated."""
    try:
        again = origin.make(origin.seed)
    except CratonError:  # One of its arguments has been changed since.
        return False
    if isinstance(thing, Scene):
        return bool(thing.to_glb() == again.to_glb() and thing.environment == again.environment)
    if isinstance(thing, TileMap):
        return np.array_equal(thing.tiles, again.tiles)
    return bool(thing.to_json() == again.to_json())


def seed_parameter(function: Callable[..., object]) -> inspect.Parameter | None:
    try:
        return inspect.signature(function).parameters.get("seed")
    except (TypeError, ValueError):
        return None


def first_seed(parameter: inspect.Parameter | None) -> Seed:
    return parameter.default if parameter and isinstance(parameter.default, int | str) else 0


def _generator(thing: Any) -> tuple[Origin, object] | None:
    """How to make others like it, and the first of them if that is at hand."""
    if isinstance(thing, World | EndlessWorld):
        if isinstance(thing, World) and thing._has_edited_scene():
            return None
        seed = thing.seed if thing.seed_text is None else thing.seed_text
        return Origin(seed, lambda other: thing.replace(seed=other)), thing
    if isinstance(thing, Graph):
        return Origin(
            0, lambda seed: scenes.SceneSubject(thing.build_scene(seed=seed), "Graph")
        ), None
    if (origin := origin_of(thing)) and _is_unchanged(thing, origin):
        return origin, thing
    if callable(thing) and not isinstance(thing, Field):
        parameter = seed_parameter(thing)
        by_name = parameter and parameter.kind is not parameter.POSITIONAL_ONLY
        return Origin(first_seed(parameter), (lambda s: thing(seed=s)) if by_name else thing), None
    return None


def as_subject(
    thing: object, *, seed: Seed | None = None, title: str | None = None, **options: Any
) -> Subject:
    """`thing` may also be a function of a seed, or a subject already."""
    if generator := _generator(thing):
        origin, first = generator
        if seed is None:
            return Generated(origin.make, origin.seed, first, title, options)
        return Generated(origin.make, seed, None, title, options)
    subject = fixed_subject(thing, **options)
    if seed is not None:
        raise ArgumentError(f"this {type(thing).__name__} cannot be made again from a seed")
    subject.title = title or subject.title
    return subject
