"""Output files: checked before any long work starts, and written whole or not at all."""

import os
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from .._core.arguments import as_path
from .._core.arrays import pointer
from .._core.calls import call, context
from .._core.errors import ArgumentError, file_error
from .._core.library import lib
from .._core.viewing import is_page
from . import arguments

if TYPE_CHECKING:
    from PIL.Image import Image


def add_preview_arguments(parser: ArgumentParser) -> None:
    previews = parser.add_mutually_exclusive_group().add_argument
    previews(
        "--preview",
        type=arguments.path,
        metavar="PNG",
        help="where the preview picture goes (default: NAME.preview.png beside the output)",
    )
    previews("--no-preview", action="store_true", help="write no preview picture")


def preview_path(options: Namespace) -> Path | None:
    beside: Path = options.output.parent / f"{options.output.stem}.preview.png"
    asked: Path | None = options.preview
    return asked if options.no_preview or is_page(options.output) else asked or beside


def is_same_file(a: Path, b: Path) -> bool:
    """Whether writing one would change the other, through any kind of link."""
    if a.exists() and b.exists():
        return a.samefile(b)
    return os.path.realpath(a) == os.path.realpath(b)


def check_output(output: Path, endings: Collection[str], source: Path | None) -> None:
    """Refuses a wrong ending, a place that cannot be written, and the input file itself."""
    if output.suffix.lower() not in endings:
        raise ArgumentError(f"cannot write '{output}': the name must end in {', '.join(endings)}")
    if source is not None and is_same_file(output, source):
        raise ArgumentError(f"cannot write '{output}': it is the input; choose another name")
    if output.exists() and not output.is_file():
        raise ArgumentError(f"cannot write '{output}': it is a folder or a device, not a file")
    try:
        tempfile.TemporaryFile(dir=Path(os.path.realpath(output)).parent).close()
    except OSError as cause:
        message = f"cannot write '{output}' in the folder '{output.parent}': {cause.strerror}"
        raise file_error(message, cause.errno) from None


def save_picture(picture: "Image", output: Path) -> None:
    pixels = pointer(np.asarray(picture.convert("RGB")))
    call(lib.craton_picture_save, context, pixels, *picture.size, 3, as_path(output))
