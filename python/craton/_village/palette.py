"""The colours and options that houses are made from."""

from collections.abc import Sequence
from typing import TypeAlias

from .._core.arguments import Color, as_color
from .._core.errors import ArgumentError
from .._core.library import CData, ffi
from .._core.options import OptionTable

HOUSE = OptionTable("house")

Span: TypeAlias = float | tuple[float, float]
"""One number, or the two that a seed picks between."""

Colors: TypeAlias = Color | Sequence[Color] | None


class Palette:
    """A `craton_palette`, valid for as long as this object is kept."""

    def __init__(self, wall_colors: Colors, roof_colors: Colors) -> None:
        self._walls = _as_colors(wall_colors, "wall_colors")
        self._roofs = _as_colors(roof_colors, "roof_colors")
        members = [self._walls, len(self._walls), self._roofs, len(self._roofs)]
        self.pointer: CData = ffi.new("craton_palette *", members)


def _as_colors(colors: Colors, name: str) -> CData:
    if colors is None:
        return ffi.new("uint32_t[]", 0)
    if isinstance(colors, str | int):
        colors = [colors]
    if not isinstance(colors, Sequence) or len(colors) == 0:
        raise ArgumentError(f"{name} must be a list of at least one color, got {colors!r:.80}")
    # Three numbers up to 1 are one color, not three shades of black.
    if len(colors) == 3 and all(isinstance(part, float | int) and part <= 1 for part in colors):
        return ffi.new("uint32_t[]", [as_color(colors, name)])  # type: ignore[arg-type]
    return ffi.new("uint32_t[]", [as_color(color, name) for color in colors])  # type: ignore[arg-type]
