"""How a surface looks."""

from dataclasses import dataclass
from typing import TypeAlias

from .._core.arguments import Color, as_color, as_number
from .._core.calls import call
from .._core.library import CData, ffi, lib


@dataclass(frozen=True, init=False)
class Material:
    """An sRGB color, a gloss from 0 (matte) to 1, and a glow from 0 to 100.

    A surface gives off its color times its glow. Wherever a material is taken, a color will do.

    >>> ct.Material("#FC8", glow=0.9)
    Material(color='#ffcc88', gloss=0.0, glow=0.9)
    """

    color: str
    gloss: float
    glow: float

    def __init__(self, color: Color, gloss: float = 0, glow: float = 0) -> None:
        object.__setattr__(self, "color", f"#{as_color(color, 'color'):06x}")
        object.__setattr__(self, "gloss", as_number(gloss, "gloss"))
        object.__setattr__(self, "glow", as_number(glow, "glow"))
        call(lib.craton_material_check, as_material(self))


Material.__module__ = "craton"

MaterialLike: TypeAlias = Material | Color


def as_material(value: MaterialLike | None, name: str = "material") -> CData:
    """A `craton_material *`, or NULL for None."""
    if value is None:
        return ffi.NULL
    material = ffi.new("craton_material *")
    if isinstance(value, Material):
        lib.craton_material_init(material, int(value.color[1:], 16), value.gloss, value.glow)
    else:
        lib.craton_material_init(material, as_color(value, name), 0, 0)
    return material
