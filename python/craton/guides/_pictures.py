"""A sketch's file, picture or array as bytes of colour."""

import io
import os
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import PathLike, as_path
from .._core.arrays import as_numbers
from .._core.errors import ArgumentError, CratonError, FormatError, LimitError, file_error
from .._core.library import lib
from .._io.textures import is_picture

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "PSD", "PPM", "TGA")


def _check_sides(width: int, height: int) -> None:
    if max(width, height) > lib.CRATON_MAX_SKETCH_SIDE:
        raise LimitError(
            f"a sketch of {width} x {height} pixels is past the limit of"
            f" {lib.CRATON_MAX_SKETCH_SIDE} a side; scale it down"
        )


def _values_of(picture: Any) -> NDArray[Any]:
    """The way up that a viewer shows it."""
    from PIL import ImageCms, ImageOps

    _check_sides(*picture.size)
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith(("I", "F")):
        return np.asarray(picture, np.uint16 if picture.mode.startswith("I;") else None)
    if picture.mode == "CMYK" and (profile := picture.info.get("icc_profile")):
        srgb = ImageCms.createProfile("sRGB")
        picture = ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode="RGB")
    return np.asarray(picture.convert("RGBA" if picture.has_transparency_data else "RGB"))


def _read(path: PathLike) -> NDArray[Any]:
    from PIL import Image, ImageCms, UnidentifiedImageError

    name = os.fsdecode(as_path(path))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            with Image.open(name, formats=_FORMATS) as picture:
                return _values_of(picture)
    except CratonError:
        raise
    except Image.DecompressionBombError:
        raise LimitError(
            f"'{name}' is past the limit of {lib.CRATON_MAX_SKETCH_SIDE} pixels a side;"
            " scale it down"
        ) from None
    except UnidentifiedImageError:
        raise FormatError(
            f"'{name}' is no picture that can be read; export it as PNG or JPEG"
        ) from None
    except (OSError, SyntaxError, ValueError, ImageCms.PyCMSError) as cause:
        if isinstance(cause, OSError) and cause.errno:
            raise file_error(f"cannot read '{name}': {cause.strerror}", cause.errno) from None
        raise FormatError(f"'{name}' is damaged or cut off: {cause}") from None


def _as_bytes(values: NDArray[Any]) -> NDArray[np.uint8]:
    """A type that could hold more is taken to run to 1, 255 or 65535, as its values need."""
    if values.dtype == np.uint8:
        return values
    if not (values.min() >= 0 and values.max() <= 65535):
        raise ArgumentError("a sketch's values must run from 0 to 1, to 255 or to 65535")
    scales = (65535,) if values.dtype.str[1:] == "u2" else (1, 255, 65535)
    full = next(scale for scale in scales if values.max() <= scale)
    return np.asarray(values.astype(np.float32) * (255 / full) + 0.5, np.uint8)


def sketch_pixels(sketch: Any) -> NDArray[np.uint8]:
    """`[rows, columns, channels]`, contiguous."""
    if isinstance(sketch, str | os.PathLike):
        sketch = _read(sketch)
    values = as_numbers(_values_of(sketch) if is_picture(sketch) else sketch, "sketch")
    if values.ndim not in (2, 3) or np.atleast_3d(values).shape[2] > 4 or values.size == 0:
        raise ArgumentError(
            "sketch must be a picture, its file, or an array of [rows, columns, channels],"
            f" got shape {values.shape}"
        )
    _check_sides(values.shape[1], values.shape[0])
    return np.ascontiguousarray(np.atleast_3d(_as_bytes(values)))
