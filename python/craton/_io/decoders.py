"""NPY, EXR and the pictures that Pillow decodes."""

import importlib
import io
import math
from typing import Any, BinaryIO

import numpy as np

from .._core.errors import FormatError
from .._core.extras import import_from_extra
from .samples import Samples, check_size

_PILLOW_CLASSES = {"BMP": "Bmp", "TGA": "Tga", "WEBP": "WebP", "TIFF": "Tiff"}


def size_of(file: BinaryIO) -> int:
    position = file.tell()
    size = file.seek(0, io.SEEK_END)
    file.seek(position)
    return size


def decode_npy(file: BinaryIO) -> Samples:
    npy: Any = np.lib.format
    is_first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, is_fortran, dtype = read_header(file)
    if dtype.kind not in "biuf":
        raise FormatError(f"the array must hold real numbers, got {dtype}")
    if len(shape) != 2 and not (len(shape) == 3 and 1 <= shape[2] <= 4):
        raise FormatError(f"the array must be 2D, [z, x], got shape {shape}")
    check_size(shape[1], shape[0])
    needed, left = math.prod(shape) * dtype.itemsize, size_of(file) - file.tell()
    if left < needed:
        raise FormatError(f"the NPY is cut off: it has {left} bytes of samples and needs {needed}")
    values = np.frombuffer(file.read(needed), dtype)
    return Samples(values.reshape(shape, order="F" if is_fortran else "C"))


def open_picture(file: BinaryIO, kind: str) -> Any:
    """Reads the header alone. `Image.open` would refuse a 16385² picture as too large."""
    name = _PILLOW_CLASSES[kind]
    return getattr(importlib.import_module(f"PIL.{name}ImagePlugin"), f"{name}ImageFile")(file)


def picture_samples(picture: Any) -> Samples:
    check_size(*picture.size)
    if picture.mode not in ("L", "LA", "RGB", "RGBA", "I", "F") and picture.mode[:2] != "I;":
        picture = picture.convert("RGBA")
    values = np.asarray(picture)
    return Samples(values, np.iinfo(values.dtype).max if values.dtype.kind == "u" else 0)


def decode_picture(file: BinaryIO, kind: str) -> Samples:
    picture = open_picture(file, kind)
    check_size(*picture.size)
    # The longest run in either format is 255 pixels in two bytes, but BMP can also skip rows.
    if kind in ("BMP", "TGA") and math.prod(picture.size) > max(128 * size_of(file), 2**24):
        width, height = picture.size
        raise FormatError(f"the {kind} is cut off: too little data for {width} x {height} pixels")
    return picture_samples(picture)


def decode_exr(file: BinaryIO) -> Samples:
    openexr = import_from_extra("geo", "OpenEXR", "reading EXR")
    header = openexr.File(file, header_only=True).header()
    (left, top), (right, bottom) = (map(int, corner) for corner in header["dataWindow"])
    check_size(right - left + 1, bottom - top + 1)
    file.seek(0)
    image = openexr.File(io.BytesIO(file.read()), separate_channels=True)
    if not image.parts:
        raise FormatError("the EXR is cut off or damaged")
    channels = {name: channel.pixels for name, channel in image.channels().items()}
    if channels.keys() >= {"R", "G", "B"}:
        return Samples(np.dstack([channels[name] for name in "RGB"]))
    names = [name for name in ("Y", "R", "Z") if name in channels] or sorted(set(channels) - {"A"})
    if len(names) != 1 and names[:1] not in (["Y"], ["R"]):
        raise FormatError(f"cannot tell which of the EXR's channels is height: {sorted(channels)}")
    return Samples(channels[names[0]])
