"""Pictures of a world."""

from typing import TYPE_CHECKING, Any

from .._core.calls import call
from .._core.library import ffi, lib
from .._core.options import DEFAULT, OptionTable, keywords
from .._scene.render import RENDER
from .base import WorldBase

if TYPE_CHECKING:
    from PIL.Image import Image

CAMERA = OptionTable("world_camera")


class Views(WorldBase):
    @keywords(CAMERA)
    def camera(
        self,
        view: str = DEFAULT,
        *,
        village: int | None = DEFAULT,
        azimuth: float | None = DEFAULT,
        aspect: float = DEFAULT,
    ) -> dict[str, Any]:
        """The `position`, `target` and `fov` of a view, for `render` or for an engine.

        Args:
            view: "air" shows the country, "village" one village from above, and "street" the
                same from eye height. Without villages, "street" stands on open ground. "summit"
                looks out from just over the trees of the highest ground.
            village: Which one. None is the largest.
            azimuth: The side to look from, in radians clockwise from north. None picks a good one.
            aspect: The picture's width over its height.

        >>> sorted(ct.World.landform(resolution=33).camera("street"))
        ['fov', 'position', 'target']
        """
        options = CAMERA.fill(locals())
        scene = self.scene._handle if options.view == lib.CRATON_VIEW_STREET else ffi.NULL
        found = ffi.new("craton_camera *")
        call(lib.craton_world_camera, self._handle, scene, options, found)
        return {"position": tuple(found.position), "target": tuple(found.target), "fov": found.fov}

    def render(
        self,
        width: int = 1200,
        height: int = 750,
        *,
        view: str = "air",
        village: int | None = None,
        azimuth: float | None = None,
        **options: Any,
    ) -> "Image":
        """A ray-traced Pillow image from one of the views of `camera`.

        `view`, `village` and `azimuth` are those of `camera`. Other options are those of
        `Scene.render`. A `position` takes the place of the view.

        >>> ct.World.landform(resolution=33).render(80, 50, view="air", samples=1).size
        (80, 50)
        """
        RENDER.fill({"width": width, "height": height})
        if options.get("position") is None:
            camera = self.camera(view, village=village, azimuth=azimuth, aspect=width / height)
            options = camera | {name: value for name, value in options.items() if value is not None}
        if isinstance(options.get("environment"), str):
            options["environment"] = self.environment(options["environment"])
        return self.scene.render(width, height, **options)
