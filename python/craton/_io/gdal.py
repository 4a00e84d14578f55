"""Opening a file with GDAL, which is kept from every other file and host.

GDAL takes a name for a URL or a connection string, and opens overviews and masks with any driver,
among them those that fetch from a server. So it is never given the user's path. It is shown a
temporary folder with the file and its side files of plain text, and is told which driver to use.
"""

import io
import shutil
import tempfile
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import Any

from .._core.errors import FormatError
from .._core.extras import import_from_extra
from .sources import Source, side_endings, text_in

_STEM = "raster"

# Python's stderr and its filters of warnings belong to the whole process.
_process_lock = threading.Lock()


def import_rasterio(purpose: str) -> Any:
    return import_from_extra("geo", "rasterio", purpose)


def _show(source: Source, folder: Path) -> Path:
    """Puts the file and its side files in `folder` under plain names, and returns the file's."""
    for ending, path in source.side_files.items():
        if side_endings(source.ending)[ending] != "mask":
            (folder / f"{_STEM}{ending}").write_text(text_in(path), "utf-8")
    main = folder / f"{_STEM}{source.ending}"
    if isinstance(source.content, bytes):
        main.write_bytes(source.content)
        return main
    try:
        main.symlink_to(source.content.resolve())
    except OSError:  # Windows grants links to few users.
        shutil.copyfile(source.content, main)
    return main


def _open(rasterio: Any, path: Path, drivers: Sequence[str]) -> Any:
    reasons = []
    for driver in drivers:
        try:
            # rasterio prints a traceback where GDAL quotes a header's text that is not UTF-8.
            with _process_lock, warnings.catch_warnings(), redirect_stderr(io.StringIO()):
                warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
                return rasterio.open(path, driver=driver)
        except rasterio.errors.RasterioIOError as cause:
            reasons.append(cause)
    raise next((cause for cause in reasons if "not recognized" not in str(cause)), reasons[0])


@contextmanager
def open_dataset(source: Source, drivers: Sequence[str], purpose: str) -> Iterator[Any]:
    """`drivers` must be ones whose files cannot name another dataset."""
    rasterio = import_rasterio(purpose)
    # Within an Env, GDAL's messages go to Python's logging and not to stderr.
    with (
        tempfile.TemporaryDirectory() as folder,
        rasterio.Env(),
        _open(rasterio, _show(source, Path(folder)), drivers) as dataset,
    ):
        # Asking for a mask makes GDAL open this, whatever and wherever it is.
        if overviews := dataset.get_tag_item("OVERVIEW_FILE", "OVERVIEWS"):
            raise FormatError(
                f"its metadata sends readers to another file or host ({overviews:.200}), which is"
                " not opened. Remove OVERVIEW_FILE from it."
            )
        yield dataset
