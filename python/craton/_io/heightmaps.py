"""Heightmap files, in and out."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from .._core.arguments import PathLike, as_path
from .._core.calls import call, context, create
from .._core.errors import ArgumentError, CratonError, FormatError, OutOfMemoryError
from .._core.library import CData, ffi, lib, text_of
from .._core.options import DEFAULT, OptionTable, keywords
from .decoders import decode_exr, decode_npy, decode_picture, size_of
from .samples import Samples
from .tiff import decode_tiff

if TYPE_CHECKING:
    from .._heightmap.heightmap import Heightmap

READ = OptionTable("heightmap_read")

_LARGE_FILE = 2**24

_DECODERS: dict[str, Callable[[BinaryIO], Samples]] = {
    "NPY": decode_npy,
    "TIFF": decode_tiff,
    "EXR": decode_exr,
    **{kind: partial(decode_picture, kind=kind) for kind in ("BMP", "TGA", "WEBP")},
}


@keywords(READ)
def read_heightmap(
    source: PathLike | bytes | bytearray | memoryview | BinaryIO,
    *,
    encoding: str | None = DEFAULT,
    spacing: float | Sequence[float] | None = DEFAULT,
    nodata: float | None = DEFAULT,
    format: str | None = DEFAULT,
    width: int | None = DEFAULT,
    height: int | None = DEFAULT,
    byte_order: str = DEFAULT,
) -> Heightmap:
    """Reads a heightmap at full depth from a path, from bytes or from an open binary file.

    Pictures (PNG, JPEG, PGM, BMP, TGA, WebP, TIFF) and `.r16` or `.raw` give heights from 0 to 1.
    SRTM `.hgt`, ESRI `.asc`, GeoTIFF, EXR, `.r32` and `.npy` give them as stored. Samples with no
    data are filled smoothly, and marked in `voids`.

    - `encoding`: how colours hold heights: "red", "luminance", "terrarium" or "terrain-rgb".
    - `spacing`: metres between samples, one number or x and z. By default the file's own, or 1.
    - `nodata`: a stored value that marks a void, if the file does not declare it.
    - `format`: "r16", "r32" or "hgt", for samples with no header and no such ending.
    - `width`, `height`: the size of a headerless file that is not square. One is enough.
    - `byte_order`: "little" or "big", for R16 and R32.

    >>> ground = ct.read_heightmap(b"ncols 3\\nnrows 1\\ncellsize 30\\n10 -32768 20")
    >>> ground.heights.round().tolist(), ground.voids.tolist(), ground.spacing
    ([[10.0, 15.0, 20.0]], [[False, True, False]], (30.0, 30.0))
    """
    options = READ.fill({name: value for name, value in locals().items() if value is not None})
    from .._heightmap.heightmap import Heightmap  # Not at the top: that module imports this one.

    if isinstance(source, str | os.PathLike):
        return Heightmap._wrap(_read_path(as_path(source, "source"), options))
    name = getattr(source, "name", "")
    name = as_path(name) if isinstance(name, str) else b""
    if isinstance(source, io.BufferedReader) and source.seekable() and source.tell() == 0:
        return Heightmap._wrap(_read_file(source, name, options))
    data = source.read() if hasattr(source, "read") else source
    if not isinstance(data, bytes | bytearray | memoryview):
        raise ArgumentError(
            "source must be a path, bytes or a file opened in binary mode,"
            f" got {type(source).__name__}"
        )
    return Heightmap._wrap(_read_bytes(bytes(data), name, options))


def save_heightmap(heightmap: Heightmap, path: PathLike) -> tuple[float, float]:
    """Writes PNG, R16, RAW, R32 or NPY, and returns the heights that its 0 and 1 stand for."""
    extremes = ffi.new("double[2]")
    call(lib.craton_heightmap_save, heightmap._handle, as_path(path), extremes)
    return extremes[0], extremes[1]


def _format_of(head: bytes, name: bytes, options: CData) -> str:
    if options.format != lib.CRATON_RAW_AUTO:
        return ""
    return text_of(lib.craton_heightmap_format(head, len(head), name))


def _read_bytes(data: bytes, name: bytes, options: CData) -> CData:
    kind = _format_of(data, name, options)
    if kind in _DECODERS:
        return _decode(io.BytesIO(data), kind, name, options)
    return create("heightmap", lib.craton_heightmap_decode, context, data, len(data), name, options)


def _read_file(file: BinaryIO, name: bytes, options: CData) -> CData:
    """A file whose header is past a limit is refused before the rest of it is read."""
    head = file.read(lib.CRATON_FORMAT_BYTES)
    file.seek(0)
    kind = _format_of(head, name, options)
    if kind in _DECODERS:
        return _decode(file, kind, name, options)
    if kind in ("PNG", "JPEG", "PGM", "ASC") and size_of(file) > _LARGE_FILE:
        with suppress(FormatError):  # It is cut off, of course.
            _read_bytes(head, name, options)
    return _read_bytes(file.read(), name, options)


def _read_path(name: bytes, options: CData) -> CData:
    path = Path(os.fsdecode(name))
    head = b""
    with suppress(OSError):  # The C library explains what is wrong with a path.
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(lib.CRATON_FORMAT_BYTES)
    kind = _format_of(head, name, options)
    is_noted = _format_of(b"", name, options) in ("R16", "R32") and Path(f"{path}.json").is_file()
    if kind in _DECODERS and not is_noted:
        with path.open("rb") as file:
            return _decode(file, kind, name, options)
    return create("heightmap", lib.craton_heightmap_read, context, name, options)


def _decode(file: BinaryIO, kind: str, name: bytes, options: CData) -> CData:
    place = f"{name.decode(errors='replace')}: " if name else ""
    try:
        try:
            samples = _DECODERS[kind](file)
        except CratonError:
            raise
        except MemoryError as cause:
            raise OutOfMemoryError(f"out of memory for the {kind}'s samples") from cause
        except Exception as cause:  # Each library has its own ways to fail on a bad file.
            reason = " ".join(str(cause).split()) or type(cause).__name__
            raise FormatError(f"the {kind} is cut off or damaged ({reason:.300})") from cause
        return samples.to_heightmap(options)
    except CratonError as error:
        error.args = (f"{place}{error}",)
        raise
