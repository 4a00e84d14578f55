"""Tiles as they are downloaded: one heightmap in a zip, with its side files, or in a gzip."""

import gzip
import re
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import IO

from .._core.errors import FormatError, LimitError
from .._core.library import lib
from .sources import Source, side_endings

_MOST_BYTES = 8 * 2**30  # As for a file that C reads.
_MOST_SIDE_BYTES = 2**27
_PIECE = 2**20

# A tile often comes with a picture of itself, so those of the second kind only count if alone.
_ENDINGS = (
    r"\.(tiff?|hgt|asc|bil|bip|bsq|flt|dem|dt[0-2]|bt|ter|xyz|r8|r16|r32|raw|npy|exr)",
    r"\.(png|jpe?g|pgm|bmp|tga|webp)",
)

HeadCheck = Callable[[Source], None]


def unpack(archive: Source, folder: Path, kind: str, check_head: HeadCheck) -> Path:
    """Copies the heightmap into `folder`. `check_head` may refuse it by its first bytes."""
    with archive.open() as file:
        if kind == "GZIP":
            name = Path(archive.name).stem if archive.ending == ".gz" else "unpacked"
            path = folder / _plain(name)
            _copy_side_files(archive, path)
            with gzip.open(file) as content:
                return _copy(content, path, _MOST_BYTES, check_head)
        with zipfile.ZipFile(file) as members:
            main = _heightmap_in(members)
            for side in _side_files_of(main, members):
                with members.open(side) as content:
                    _copy(content, folder / _plain(side.filename), _MOST_SIDE_BYTES)
            path = folder / _plain(main.filename)
            _check_size(main.file_size, _limit_for(path), path)
            with members.open(main) as content:
                return _copy(content, path, _MOST_BYTES, check_head)


def _copy_side_files(archive: Source, path: Path) -> None:
    """A gzip holds one file, so the side files of a.asc.gz lie beside it, as a.prj does."""
    if isinstance(archive.content, bytes) or archive.ending != ".gz":
        return
    inner = Source(path.name, archive.content.with_suffix(""))
    for ending, side in {**inner.side_files, f"{inner.ending}.json": inner.note}.items():
        if side:
            with side.open("rb") as content:
                _copy(content, path.with_suffix(ending), _MOST_SIDE_BYTES)


def _plain(name: str) -> str:
    """A name that stays within the folder, on any system."""
    return re.sub(r"[^\w.+-]|^\.", "_", re.split(r"[/\\]", name)[-1]) or "unpacked"


def _heightmap_in(members: zipfile.ZipFile) -> zipfile.ZipInfo:
    files = [
        member
        for member in members.infolist()
        if not member.is_dir() and not PurePosixPath(member.filename).name.startswith(".")
    ]
    for endings in _ENDINGS:
        found = [one for one in files if re.search(f"(?i){endings}$", one.filename)]
        if len(found) > 1:
            names = ", ".join(one.filename for one in found[:5])
            raise FormatError(
                f"the zip holds {len(found)} heightmaps ({names:.300}); unpack the one you want"
            )
        if found and found[0].flag_bits & 1:
            raise FormatError("the zip needs a password; unpack it first")
        if found:
            return found[0]
    raise FormatError("the zip holds no file with the ending of a heightmap")


def _side_files_of(main: zipfile.ZipInfo, members: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    stem, _, ending = main.filename.lower().rpartition(".")
    names = {stem + side for side in (*side_endings(f".{ending}"), f".{ending}.json")}
    names.add(str(PurePosixPath(stem).parent / "manifest.json"))
    return list({m.filename: m for m in members.infolist() if m.filename.lower() in names}.values())


def _limit_for(path: Path) -> int:
    sample_size = {".r8": 1, ".hgt": 2, ".r16": 2, ".raw": 2, ".r32": 4}.get(path.suffix.lower())
    return int(sample_size * lib.CRATON_MAX_GRID_SAMPLES) if sample_size else _MOST_BYTES


def _check_size(size: int, limit: int, path: Path) -> None:
    if size > limit:
        raise LimitError(f"{path.name} unpacks to more than the limit of {limit} bytes")


def _copy(
    content: IO[bytes] | gzip.GzipFile, path: Path, limit: int, check: HeadCheck | None = None
) -> Path:
    limit = min(limit, _limit_for(path))
    with path.open("wb") as copy:
        while piece := content.read(_PIECE):
            if check and copy.tell() == 0 and len(piece) == _PIECE:
                check(Source(path.name, piece[: lib.CRATON_FORMAT_BYTES]))
            _check_size(copy.tell() + len(piece), limit, path)
            copy.write(piece)
    return path
