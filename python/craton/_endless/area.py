"""A square of an endless world."""

import io
import os
from collections.abc import Sequence
from operator import methodcaller
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from .._core.arguments import as_path
from .._core.arrays import bytes_of, view
from .._core.calls import call, create
from .._core.library import CData, ffi, lib
from .._core.options import DEFAULT, OptionTable, keywords, unknown_name
from .._core.unused import warn_unused
from .._core.viewing import is_page, save_page, show
from .._scene.environment import ENVIRONMENT, Environment, as_environment
from .._scene.render import RENDER
from .._scene.scene import Scene
from .._tiles.walkability import Walkability
from .._world.navigation import WALKABILITY
from .._world.preview import WORLD_PREVIEW
from .._world.saving import SAVE
from .._world.views import CAMERA
from .area_features import AreaFeatures
from .area_maps import AreaMaps
from .base import EndlessBase

if TYPE_CHECKING:
    from PIL.Image import Image

AREA = OptionTable("area")


class Area(AreaFeatures, AreaMaps):
    """A square of an endless world, from `EndlessWorld.area`. Each part is made when it is read.

    Its features are those that touch it, each whole, in world metres as float64, and in the order
    of their ids. They are the same in any area, whatever its `spacing`. Where a `World`'s have the
    index of a village or a road, these have its id.

    Its maps are read-only and indexed `[z, x]`. Its `scene`, cameras and saved files are in metres
    from its `origin`.

    >>> area = ct.EndlessWorld(7).area(center=(1e9, 0), size=100)
    >>> area.origin.tolist(), area.spacing, area.size
    ([1000000002.0, 0.0, 0.0], 3.0, (108.0, 108.0))
    """

    __module__ = "craton"

    _scene: Scene | None = None
    _request: tuple[methodcaller, tuple["Areas"]]

    show = show

    @property
    def scene(self) -> Scene:
        """Its ground and all that stands there, in the groups of `World.scene`.

        A thing is in it if its foot is. Edits to it are rendered, shown and saved.
        """
        if self._scene is None:
            # Threads that ask together get the same one.
            vars(self).setdefault("_scene", self._generate_scene())
        return cast("Scene", self._scene)

    def environment(self, time: str = "noon") -> Environment:
        """The light of the style at its middle at a time of day, with haze and fog to suit it.

        >>> ct.EndlessWorld(7).area().environment("dusk").time
        'dusk'
        """
        options = ENVIRONMENT.fill({"time": time})
        call(lib.craton_area_environment, self._handle, options.time, options)
        return Environment._from_options(options)

    @keywords(WORLD_PREVIEW)
    def preview(
        self,
        size: int = DEFAULT,
        *,
        marks: bool = DEFAULT,
        guides: bool = DEFAULT,
        exaggeration: float | None = DEFAULT,
    ) -> "Image":
        """A Pillow image of its map, as `World.preview` draws one.

        >>> ct.EndlessWorld(7).area(size=200_000, resolution=65).preview(200).size
        (200, 200)
        """
        options = WORLD_PREVIEW.fill(locals())
        shape = ffi.new("uint32_t[2]")
        pixels = create("buffer", lib.craton_area_preview, self._handle, options, shape, shape + 1)
        return _image(shape[0], shape[1], pixels)

    @keywords(CAMERA)
    def camera(
        self,
        view: str = DEFAULT,
        *,
        village: int | None = DEFAULT,
        azimuth: float | None = DEFAULT,
        aspect: float = DEFAULT,
    ) -> dict[str, Any]:
        """As `World.camera`. A `village` indexes `villages`; None is the largest near the middle.

        >>> sorted(ct.EndlessWorld(7).area(size=100).camera("summit"))
        ['fov', 'position', 'target']
        """
        options, found = CAMERA.fill(locals()), ffi.new("craton_camera *")
        call(lib.craton_area_camera, self._handle, options, found)
        return {"position": tuple(found.position), "target": tuple(found.target), "fov": found.fov}

    def render(
        self,
        width: int = 1200,
        height: int = 750,
        *,
        view: str = "air",
        village: int | None = None,
        azimuth: float | None = None,
        environment: Environment | str | None = None,
        **options: Any,
    ) -> "Image":
        """As `World.render`, but the land goes on past the area, to the end of the fog.

        Near a low eye it is the true ground however coarse the area is, unless `scene` was edited.

        >>> down = {"position": (0, 3000, 0), "target": (0, 0, 0), "fov": 0.02}
        >>> ct.EndlessWorld(7).area(size=100).render(16, 10, **down).size
        (16, 10)
        """
        for name in options.keys() - RENDER.defaults.keys():
            raise unknown_name("option", name, RENDER.defaults)
        chosen = {name: value for name, value in options.items() if value is not None}
        filled = RENDER.fill(chosen | {"width": width, "height": height})
        warn_unused(RENDER, RENDER.defaults | chosen, "elevation", "in an area")
        if isinstance(environment, str):
            environment = self.environment(environment)
        light = ffi.NULL if environment is None else as_environment(environment)._to_options()
        if "position" not in chosen:
            camera = self.camera(view, village=village, azimuth=azimuth, aspect=width / height)
            RENDER.fill(camera | chosen, filled)
        scene = self.scene._handle if self._has_edited_scene() else ffi.NULL
        pixels = create("buffer", lib.craton_area_render, self._handle, scene, filled, light)
        return _image(filled.width, filled.height, pixels)

    @keywords(WALKABILITY)
    def walkability(
        self,
        radius: float = DEFAULT,
        slope: float = DEFAULT,
        step: float = DEFAULT,
        *,
        height: float = DEFAULT,
        wade: float = DEFAULT,
        cell_size: float = DEFAULT,
        center: Sequence[float] | None = DEFAULT,
        size: float | Sequence[float] | None = DEFAULT,
    ) -> Walkability:
        """As `World.walkability`, in world metres. The area must be on the true ground.

        Things whose feet are outside the area block nothing, so leave a margin.

        >>> ct.EndlessWorld(7).area((600, 0), 60).walkability(cell_size=1).origin
        (570.0, -30.0)
        """
        options, grid = WALKABILITY.fill(locals()), ffi.new("craton_walkability *")
        costs = create(
            "buffer", lib.craton_area_walkability, self._handle, self._given_scene, options, grid
        )
        return Walkability(
            view(costs, np.float32, (grid.height, grid.width)), grid.cell_size, tuple(grid.origin)
        )

    @keywords(SAVE)
    def save(
        self,
        folder: str | os.PathLike[str],
        *,
        engine: str = DEFAULT,
        preview_size: int = DEFAULT,
        omit_instances: bool = DEFAULT,
    ) -> None:
        """As `World.save`. The manifest has the `origin`, and recipe.json is the endless world's.

        features.geojson has whole roads in place of a network. The saved scene's `spawn` is the
        world's if that is in the area, and otherwise the open ground nearest to its middle.

        >>> ct.EndlessWorld(7).area(size=30).save("plot", preview_size=64)
        >>> ct.read_heightmap("plot/heightmap.png").spacing
        (3.0, 3.0)
        """
        if is_page(folder, "folder"):
            save_page(self, folder)
            return
        options, path = SAVE.fill(locals()), as_path(folder, "folder")
        call(lib.craton_area_save, self._handle, self._given_scene, path, options)

    def __reduce__(self) -> tuple[Any, ...]:
        return *self._request, {"_scene": self._scene} if self._has_edited_scene() else None

    def __repr__(self) -> str:
        (x, _, z), (side, _) = self.origin, self.size
        return f"<Area of {side:,.0f} m round ({x:.0f}, {z:.0f}), in cells of {self.spacing:g} m>"

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.preview(720).save(file, "PNG")
        return file.getvalue()

    @property
    def _given_scene(self) -> CData:
        return ffi.NULL if self._scene is None else self._scene._handle

    def _generate_scene(self) -> Scene:
        return Scene._create(lib.craton_area_scene, self._handle)

    def _has_edited_scene(self) -> bool:
        if self._scene is None:
            return False
        generated = self._generate_scene()
        return not lib.craton_scene_equal(self._scene._handle, generated._handle)


def _image(width: int, height: int, pixels: CData) -> "Image":
    from PIL.Image import frombytes  # Imported late, because it is slow to import.

    return frombytes("RGB", (width, height), bytes_of(pixels))


class Areas(EndlessBase):
    @keywords(AREA)
    def area(
        self, center: Sequence[float] = DEFAULT, size: float = DEFAULT, *, resolution: int = DEFAULT
    ) -> Area:
        """A square of it, with its features, its maps, its scene and pictures. This makes nothing.

        Args:
            center: (x, z).
            size: Metres along a side, up to 500,000. Features are listed up to 64,000.
            resolution: The most samples along a side. They are 3 m apart on the true ground, which
                by default an area of up to 3,270 m has. That is doubled until they fit, up to
                768 m, and coarser ground has less drawn and standing on it.

        >>> ct.EndlessWorld(7).area(center=(5000, 0), size=20_000).spacing
        24.0
        """
        options = AREA.fill(locals())
        area = Area._create(lib.craton_endless_world_area, self._handle, options)
        area._request = methodcaller("area", **AREA.read(options)), (self,)
        return area
