"""Pictures of a world."""

from typing import TYPE_CHECKING, Any

from .._core.arguments import as_number
from .._core.errors import ArgumentError
from .._core.options import unknown_name
from .._scene.render import RENDER
from . import cameras
from .base import WorldBase

if TYPE_CHECKING:
    from PIL.Image import Image

VIEWS = ("air", "village", "street")


class Views(WorldBase):
    def camera(
        self,
        view: str = "air",
        *,
        village: int | None = None,
        azimuth: float | None = None,
        aspect: float = 1.6,
    ) -> dict[str, Any]:
        """The `position`, `target` and `fov` of a view, for `render` or for an engine.

        Args:
            view: "air" shows the country, "village" one village from above, and "street" the
                same from eye height. Without villages, "street" stands on open ground.
            village: Which one. None is the largest.
            azimuth: The side to look from, in radians clockwise from north. None picks a good one.
            aspect: The picture's width over its height.

        >>> sorted(ct.world(1, resolution=129).camera("street"))
        ['fov', 'position', 'target']
        """
        if view not in VIEWS:
            raise unknown_name("view", str(view), VIEWS)
        if azimuth is not None:
            RENDER.fill({"azimuth": azimuth})
        if not 1e-4 <= as_number(aspect, "aspect") <= 1e4:
            raise ArgumentError(f"aspect must be from 0.0001 to 10000, got {aspect}")
        if view == "air":
            return cameras.from_the_air(self, aspect, azimuth)._asdict()
        plots = cameras.plots_of(self, village)
        if not len(plots) and village is not None:
            raise ArgumentError(f"this world has no village {village!r:.80}")
        if view == "street":
            return cameras.in_a_street(self, plots, aspect, azimuth)._asdict()
        if not len(plots):
            raise ArgumentError("this world has no village to look at; try the view 'air'")
        return cameras.over_a_village(self, plots, aspect, azimuth)._asdict()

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

        Other options are those of `Scene.render`. A `position` takes the place of the view.

        >>> ct.world(1, resolution=129).render(160, 100, view="air", samples=1).size
        (160, 100)
        """
        RENDER.fill({"width": width, "height": height})
        if options.get("position") is None:
            camera = self.camera(view, village=village, azimuth=azimuth, aspect=width / height)
            options = camera | {name: value for name, value in options.items() if value is not None}
        if isinstance(options.get("environment"), str):
            options["environment"] = self.environment(options["environment"])
        return self.scene.render(width, height, **options)
