"""A world as a folder of files for an engine."""

import os

from .._core.arguments import as_path
from .._core.calls import call
from .._core.library import lib
from .._core.options import DEFAULT, OptionTable, keywords
from .._core.viewing import is_page, save_page, show
from .base import WorldBase

SAVE = OptionTable("world_save")


class Saving(WorldBase):
    show = show

    @keywords(SAVE)
    def save(
        self, folder: str | os.PathLike[str], *, engine: str = DEFAULT, preview_size: int = DEFAULT
    ) -> None:
        """Writes world.glb, the heights, masks, weights, colours, a preview, recipe and manifest.

        A save that fails or is interrupted leaves the folder as it was.
        A name ending in `.html` gives a page with the viewer instead.

        Args:
            folder: Made if need be.
            engine: "three", "babylon", "playcanvas", "godot", "unity" or "unreal". It decides the
                maps' sizes and formats, instancing and colliders.
            preview_size: Pixels along the longer side of preview.png.

        >>> hill = ct.Heightmap([[0, 0, 0], [0, 9, 0], [0, 0, 0]], spacing=10)
        >>> ct.World.landform(hill).save("hill", engine="unity", preview_size=64)
        >>> ct.read_heightmap("hill/heightmap.raw").heights.shape
        (33, 33)
        """
        if is_page(folder, "folder"):
            save_page(self, folder)
            return
        call(lib.craton_world_save, self._handle, as_path(folder, "folder"), SAVE.fill(locals()))
