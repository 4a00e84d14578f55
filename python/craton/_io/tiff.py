"""The TIFFs that GDAL is not needed for, or does not read on its own."""

import math
from collections.abc import Mapping
from typing import Any, BinaryIO

import numpy as np

from .decoders import open_picture
from .gdal import import_rasterio
from .sources import Source

_BITS, _SAMPLE_FORMAT, _GEO_KEYS, _GEO_TEXT = 258, 339, 34735, 34737
_GEO_TAGS = (33550, 33922, 34264, _GEO_KEYS, 42112, 42113)
_LINEAR_UNIT_KEY = 3076
_METRES_PER_UNIT = {9002: 0.3048, 9003: 1200 / 3937, 9036: 1000.0}


def _tags_of(source: Source) -> Mapping[int, Any]:
    from PIL.TiffImagePlugin import ImageFileDirectory_v2  # Late, to keep `import craton` quick.

    with source.open() as file:
        head = file.read(16)
        tags = ImageFileDirectory_v2(head if head[2] == ord("+") else head[:8])
        file.seek(tags.next)
        tags.load(file)
    return tags


def site_grid(source: Source) -> Any:
    """A GeoTIFF may name a unit but no projection, and GDAL then reports metres."""
    entries = np.reshape(_tags_of(source).get(_GEO_KEYS, ()), (-1, 4))
    unit = _METRES_PER_UNIT.get(
        {key: value for key, _, _, value in entries}.get(_LINEAR_UNIT_KEY, 0)
    )
    wkt = f'LOCAL_CS["site",UNIT["unit",{unit}],AXIS["x",EAST],AXIS["y",NORTH]]'
    return unit and import_rasterio("reading this TIFF").CRS.from_wkt(wkt)


def with_ascii_names(source: Source) -> bytes:
    """rasterio cannot open a file whose coordinate system is named in a Windows code page."""
    names: str = _tags_of(source).get(_GEO_TEXT, "")
    return source.read().replace(names.encode("latin-1"), names.encode("ascii", "replace"), 1)


def plain_picture(file: BinaryIO) -> Any:
    """None unless Pillow reads all that the file holds. It would cut 16-bit colour to 8."""
    from PIL import Image  # Late, to keep `import craton` quick.

    try:
        picture = open_picture(file, "TIFF")
    except SyntaxError:
        return None
    is_deep_color = len(picture.getbands()) > 1 and max(picture.tag_v2.get(_BITS, (1,))) > 8
    is_too_large = math.prod(picture.size) > (Image.MAX_IMAGE_PIXELS or math.inf)
    return None if is_deep_color or is_too_large or _is_measured(picture.tag_v2) else picture


def _is_measured(tags: Mapping[int, Any]) -> bool:
    is_signed_or_float = np.any(np.asarray(tags.get(_SAMPLE_FORMAT, 1)) != 1)
    return bool(is_signed_or_float) or any(code in tags for code in _GEO_TAGS)
