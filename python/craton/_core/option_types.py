"""The types of option that point to their values: text, lists, masks, models and handles."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from .arguments import as_text
from .arrays import as_array, bytes_of, pointer, view
from .calls import context, create
from .errors import ArgumentError
from .handle import Handle
from .library import CData, ffi, lib, text_of


class _PointerType(NamedTuple):
    """Only converts. C checks the limits when it takes the struct."""

    to_c: Callable[[Any, str], tuple[Any, object]]
    """The member, and what it points to."""
    from_c: Callable[[CData], Any]


def _text_to_c(value: Any, name: str) -> tuple[Any, object]:
    text = ffi.NULL if value is None else ffi.new("char[]", as_text(value, name))
    return text, text


def _list_type(items: str, *item_shape: int) -> _PointerType:
    width = math.prod(item_shape)

    def to_c(value: Any, name: str) -> tuple[Any, object]:
        array = as_array(value, np.float64, name).copy()  # The struct may outlive the call.
        if array.size and item_shape not in (array.shape, array.shape[1:]):
            raise ArgumentError(f"{name} must be a list of {items}, got the shape {array.shape}")
        values = pointer(array)
        return (values, array.size // width), (values, array)

    def from_c(stored: CData) -> tuple[Any, ...]:
        numbers = [stored.values[i] for i in range(stored.count * width)]
        return tuple(zip(numbers[::2], numbers[1::2], strict=True) if item_shape else numbers)

    return _PointerType(to_c, from_c)


_OUTLINE = _list_type("(x, z)", 2)


def _rings_to_c(value: Any, name: str) -> tuple[Any, object]:
    if not isinstance(value, Iterable):
        raise ArgumentError(f"{name} must be a list of outlines, got {value!r:.80}")
    rings = [_OUTLINE.to_c(ring, f"{name}[{index}]") for index, ring in enumerate(value)]
    outlines = ffi.new("craton_list[]", [member for member, _ in rings])
    return (outlines, len(rings)), (outlines, rings)


def _rings_from_c(stored: CData) -> tuple[Any, ...]:
    return tuple(_OUTLINE.from_c(stored.outlines[i]) for i in range(stored.count))


def _mask_to_c(value: Any, name: str) -> tuple[Any, object]:
    if value is None:
        return ffi.NULL, None
    shares = as_array(value, np.float32, name)
    if shares.ndim != 2 or shares.size == 0:
        raise ArgumentError(f"{name} must be a 2D array, got the shape {shares.shape}")
    rows, columns = shares.shape
    mask = create("heightmap", lib.craton_heightmap_create, context, ffi.NULL, columns, rows, 1, 1)
    # Written in place, so that C refuses a NaN under the name of what holds it.
    view(lib.craton_heightmap_heights(mask), np.float32, shares.shape)[:] = shares
    return mask, mask


def _mask_from_c(mask: CData) -> Any:
    if not mask:
        return None
    shape = lib.craton_heightmap_height(mask), lib.craton_heightmap_width(mask)
    return view(lib.craton_heightmap_heights(mask), np.float32, shape, writable=False)


def _model_to_c(value: Any, _name: str) -> tuple[Any, object]:
    if value is None:
        return ffi.NULL, None
    buffer = create("buffer", lib.craton_buffer_create, context, len(value))
    ffi.memmove(lib.craton_buffer_data(buffer), value, len(value))
    return buffer, buffer


def _handle_type(kind: str) -> _PointerType:
    def wrapper() -> type[Handle]:
        """Found late, since its module imports the option tables."""
        return next(cls for cls in Handle.__subclasses__() if getattr(cls, "_kind", "") == kind)

    def to_c(value: Any, name: str) -> tuple[Any, object]:
        return ffi.NULL if value is None else wrapper()._handle_of(value, name), value

    return _PointerType(to_c, lambda stored: wrapper()._share(stored) if stored else None)


_STYLE = _handle_type("style")


def _styles_to_c(value: Any, name: str) -> tuple[Any, object]:
    items = ffi.new("craton_style *[]", [_STYLE.to_c(style, name)[0] for style in value])
    return (items, len(value)), (items, value)


def _styles_from_c(stored: CData) -> tuple[Any, ...]:
    return tuple(_STYLE.from_c(stored.items[i]) for i in range(stored.count))


POINTER_TYPES = {
    lib.CRATON_OPTION_TEXT: _PointerType(_text_to_c, lambda text: text_of(text) if text else None),
    lib.CRATON_OPTION_NUMBERS: _list_type("numbers"),
    lib.CRATON_OPTION_POINTS: _list_type("(x, z)", 2),
    lib.CRATON_OPTION_OUTLINE: _OUTLINE,
    lib.CRATON_OPTION_FIELD: _handle_type("field"),
    lib.CRATON_OPTION_HEIGHTMAP: _handle_type("heightmap"),
    lib.CRATON_OPTION_STYLE: _STYLE,
    lib.CRATON_OPTION_STYLES: _PointerType(_styles_to_c, _styles_from_c),
    lib.CRATON_OPTION_GUIDES: _handle_type("guides"),
    lib.CRATON_OPTION_RINGS: _PointerType(_rings_to_c, _rings_from_c),
    lib.CRATON_OPTION_MASK: _PointerType(_mask_to_c, _mask_from_c),
    lib.CRATON_OPTION_MODEL: _PointerType(_model_to_c, lambda glb: bytes_of(glb) if glb else None),
}
