"""The kinds of ground that a terrain is painted with."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .._core.arguments import Color
from .._core.calls import call
from .._core.errors import ArgumentError
from .._core.library import CData, ffi, lib
from .._core.options import DEFAULT, OptionTable, keywords, unknown_name
from .._core.unused import FixedOptions
from .._field.field import Field, as_field
from .._heightmap.meshing import GROUND_COLORS

LAYER = OptionTable("layer")


class Layer(FixedOptions):
    """A kind of ground, and where it lies on a `Terrain`.

    Each layer is laid over those before it, and the first also fills what none covers.

    Args:
        color: In sRGB, such as "#607a42".
        min_height, max_height: The band of y that it covers. None is open.
        min_slope, max_slope: The same in radians from level.
        height_blend, slope_blend: The width of the fade that is centred on each limit.
        mask: A field that scales its cover, from 0 to 1.

    >>> layers = [ct.Layer("#607a42"), ct.Layer("white", min_height=50)]
    >>> ct.Terrain(ct.constant(80), layers=layers).chunk(0, 0).weights[0].tolist()
    [0.0, 1.0]
    """

    __module__ = "craton"
    _fixed = (*LAYER.defaults, "mask")

    @keywords(LAYER)
    def __init__(
        self,
        color: Color = DEFAULT,
        *,
        min_height: float | None = DEFAULT,
        max_height: float | None = DEFAULT,
        min_slope: float | None = DEFAULT,
        max_slope: float | None = DEFAULT,
        height_blend: float = DEFAULT,
        slope_blend: float = DEFAULT,
        mask: Field | float | None = None,
    ) -> None:
        self._options = LAYER.read(LAYER.fill(locals()))
        self._mask = None if mask is None else as_field(mask)

    def __repr__(self) -> str:
        given = [f"{k}={v!r}" for k, v in self._options.items() if v != LAYER.defaults[k]]
        masks = [] if self._mask is None else [f"mask={self._mask!r}"]
        return f"Layer({', '.join(given + masks)})"


def paint(terrain: CData, colors: bool | Mapping[str, Any], layers: Iterable[Layer]) -> None:
    if not isinstance(colors, int | np.bool_ | Mapping):
        raise ArgumentError(f"colors must be True, False or a dict of options, got {colors!r:.80}")
    if isinstance(colors, Mapping) or colors:
        options = colors if isinstance(colors, Mapping) else {}
        for name in options:
            if name not in GROUND_COLORS.defaults:
                raise unknown_name("color option", str(name), GROUND_COLORS.defaults)
        call(lib.craton_terrain_color_ground, terrain, GROUND_COLORS.fill(options))
    for layer in layers if isinstance(layers, Iterable) else [layers]:
        if not isinstance(layer, Layer):
            raise ArgumentError(f"layers must each be a Layer, got {type(layer).__name__}")
        mask = ffi.NULL if layer._mask is None else layer._mask._handle
        call(lib.craton_terrain_add_layer, terrain, mask, LAYER.fill(layer._options))
