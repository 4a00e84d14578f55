"""TIFF: elevation data through tifffile, and plain pictures through Pillow."""

import importlib.util
import math
from collections.abc import Mapping
from typing import Any, BinaryIO

import numpy as np

from .._core.errors import FormatError
from .._core.extras import import_from_extra, missing_extra
from .._core.library import lib
from .decoders import open_picture, picture_samples, size_of
from .samples import Samples, check_size

_BITS, _SAMPLE_FORMAT = 258, 339
_PIXEL_SCALE, _TIE_POINT, _TRANSFORMATION, _GEO_KEYS = 33550, 33922, 34264, 34735
_GDAL_NODATA = 42113
_GEO_TAGS = (_PIXEL_SCALE, _TIE_POINT, _TRANSFORMATION, _GEO_KEYS, _GDAL_NODATA)

_MODEL_KEY, _PROJECTION_KEY, _LINEAR_UNIT_KEY = 1024, 3072, 3076
_GEOGRAPHIC_MODEL = 2
_WEB_MERCATOR, _EQUATOR_RADIUS = 3857, 6378137
_METRES_PER_UNIT = {9002: 0.3048, 9003: 1200 / 3937, 9036: 1000.0}


def decode_tiff(file: BinaryIO) -> Samples:
    try:
        tifffile = import_from_extra("geo", "tifffile", "reading this TIFF")
    except ImportError:
        if picture := _plain_picture(file):
            return picture_samples(picture)
        raise

    with tifffile.TiffFile(file, name="heightmap") as tiff:
        if not tiff.pages:
            raise FormatError("the TIFF is cut off or damaged: it holds no picture")
        page = tiff.pages[0]
        check_size(page.imagewidth, page.imagelength)
        ends = map(sum, zip(page.dataoffsets, page.databytecounts, strict=True))
        if max(ends, default=math.inf) > size_of(file):
            raise FormatError(f"the TIFF is cut off after {size_of(file)} bytes")
        tags = {tag.code: tag.value for tag in page.tags.values()}
        has_codec = page.compression in tifffile.TIFF.DECOMPRESSORS
        is_simple = page.photometric in (1, 2) and has_codec
        if page.bitspersample <= 8 and not is_simple and not _is_elevation(tags):
            file.seek(0)  # Palettes, CMYK and the like are Pillow's business.
            return picture_samples(open_picture(file, "TIFF"))
        samples = Samples(_values_of(page))

    if _is_elevation(tags):
        _place(samples, tags)
        if nodata := str(tags.get(_GDAL_NODATA, "")).strip():
            samples.nodata = float(nodata.replace(",", "."))
    elif samples.values.dtype.kind in "bu":
        samples.full_scale = 2**page.bitspersample - 1
        if page.photometric == 0:  # White is zero.
            samples.values = samples.full_scale - samples.values
    return samples


def _plain_picture(file: BinaryIO) -> Any:
    """None unless Pillow reads all that the file holds. It would cut 16-bit colour to 8."""
    from PIL import Image  # Late, to keep `import craton` quick.

    try:
        picture = open_picture(file, "TIFF")
    except SyntaxError:
        return None
    is_deep_color = len(picture.getbands()) > 1 and max(picture.tag_v2.get(_BITS, (1,))) > 8
    is_too_large = math.prod(picture.size) > (Image.MAX_IMAGE_PIXELS or math.inf)
    return None if is_deep_color or is_too_large or _is_elevation(picture.tag_v2) else picture


def _is_elevation(tags: Mapping[int, Any]) -> bool:
    is_signed_or_float = np.any(np.asarray(tags.get(_SAMPLE_FORMAT, 1)) != 1)
    return bool(is_signed_or_float) or any(code in tags for code in _GEO_TAGS)


def _values_of(page: Any) -> Any:
    if page.samplesperpixel > 4 or page.imagedepth > 1 or page.dtype.kind not in "biuf":
        raise FormatError(f"the TIFF holds {page.dtype} of shape {page.shape}, not one height band")
    try:
        values = page.asarray()
    except (ValueError, KeyError, ImportError) as cause:
        if "imagecodecs" in str(cause) and not importlib.util.find_spec("imagecodecs"):
            raise missing_extra("geo", "imagecodecs", "this TIFF's compression") from cause
        raise
    if page.axes[0] == "S":
        values = np.moveaxis(values, 0, -1)
    return values.reshape(page.imagelength, page.imagewidth, -1)


def _place(samples: Samples, tags: Mapping[int, Any]) -> None:
    """Takes the spacing from the georeferencing, and turns a south-up grid north-up."""
    if _PIXEL_SCALE in tags:
        step_x, step_south = tags[_PIXEL_SCALE][:2]
        _, row, _, _, y, _ = tags.get(_TIE_POINT, (0,) * 6)[:6]
        top, step_z = y + row * step_south, abs(step_south)
    elif _TRANSFORMATION in tags:
        matrix = np.reshape(tags[_TRANSFORMATION], (4, 4))
        step_x, step_z = math.hypot(*matrix[:2, 0]), math.hypot(*matrix[:2, 1])
        top, step_south = matrix[1, 3], -matrix[1, 1]
        if step_south < 0 and matrix[0, 0] > 0:
            samples.values = samples.values[::-1]
    else:
        return
    middle = top - step_south * len(samples.values) / 2
    entries = np.reshape(tags.get(_GEO_KEYS, ()), (-1, 4))[1:].tolist()
    keys = {key: value for key, location, _, value in entries if location == 0}

    unit = _METRES_PER_UNIT.get(keys.get(_LINEAR_UNIT_KEY, 0), 1.0)
    if keys.get(_MODEL_KEY) == _GEOGRAPHIC_MODEL and abs(middle) <= 90:
        samples.latitude, unit = middle, 1.0
    elif keys.get(_PROJECTION_KEY) == _WEB_MERCATOR:  # Its metres are true only at the equator.
        growth = lib.craton_exp(middle / _EQUATOR_RADIUS)
        unit = 2 / (growth + 1 / growth)
    samples.spacing = (abs(step_x) * unit, step_z * unit)
