"""The styles of an endless world."""

import itertools
from collections.abc import Sequence

from .._core.arguments import as_number
from .._core.library import lib, text_of
from .._style.style import Style, StyleLike, as_style
from .base import EndlessBase


def as_styles(style: StyleLike | Sequence[StyleLike] | None) -> tuple[Style, ...]:
    if isinstance(style, Sequence) and not isinstance(style, str | bytes):
        return tuple(as_style(each) for each in style)
    return () if style is None else (as_style(style),)


class Cover(EndlessBase):
    def style_at(self, x: float, z: float) -> Style:
        """The style that rules a place. Within a kilometre or two of a border, two mingle.

        >>> land = ct.EndlessWorld(7, style=["arctic", "desert"])
        >>> sorted({land.style_at(5000 * step, 0).name for step in range(100)})
        ['arctic', 'desert']
        """
        place = as_number(x, "x"), as_number(z, "z")
        return Style._create(lib.craton_endless_world_style_at, self._handle, *place)

    @property
    def biome_names(self) -> tuple[str, ...]:
        """What an area's `biomes` index: each name in the styles once, the first style's first.

        >>> "dunes" in ct.EndlessWorld(7, style=["temperate", "desert"]).biome_names
        True
        """
        return self._entry_names(b"biomes")

    @property
    def species_names(self) -> tuple[str, ...]:
        """What an area's `species` index, likewise.

        >>> ct.EndlessWorld(7).species_names[0]
        'oak'
        """
        return self._entry_names(b"plants")

    def _entry_names(self, section: bytes) -> tuple[str, ...]:
        name_at = lib.craton_endless_world_entry_name
        names = (name_at(self._handle, section, index) for index in itertools.count())
        return tuple(map(text_of, itertools.takewhile(bool, names)))
