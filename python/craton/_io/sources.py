"""A heightmap's file, and the side files that say where on the globe it lies."""

import codecs
import io
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from typing import BinaryIO


def side_endings(ending: str) -> dict[str, str]:
    """What takes the place of a file's own ending in each side file's name, and what it is."""
    world_files = ".wld", f"{ending}w", f"{ending[:2]}{ending[-1:]}w"
    return {
        ".hdr": "header",
        f"{ending}.hdr": "header",
        ".prj": "projection",
        f"{ending}.aux.xml": "metadata",
        f"{ending}.msk": "mask",
        **dict.fromkeys(world_files if ending else (), "world file"),
    }


def encoding_of(start: bytes) -> str:
    return "utf-16" if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"


def text_in(side_file: Path) -> str:
    """GDAL would take a byte-order mark for a part of the first number."""
    data = side_file.read_bytes()
    return data.decode(encoding_of(data), "replace").replace("\r\n", "\n")


@dataclass
class Source:
    """A file on disk, or its bytes. `name` may be empty."""

    name: str
    content: Path | bytes

    @property
    def ending(self) -> str:
        """In lower case, with its dot. Empty unless it is plain letters and digits."""
        ending = PurePath(self.name).suffix.lower()
        return ending if re.fullmatch(r"\.[a-z0-9]+", ending) else ""

    @property
    def size(self) -> int:
        return len(self.content) if isinstance(self.content, bytes) else self.content.stat().st_size

    def open(self) -> BinaryIO:
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        return self.content.open("rb")

    def read(self, size: int = -1) -> bytes:
        with self.open() as file:
            return file.read(size)

    def _beside(self, ending: str) -> Path | None:
        if isinstance(self.content, bytes):
            return None
        whole = str(self.content)
        cut = len(whole) - len(self.ending)
        as_named = whole + ending[len(self.ending) :] if ending.startswith(self.ending) else ""
        for name in (whole[:cut] + ending, whole[:cut] + ending.upper(), as_named):
            if name and name != whole and os.path.isfile(name):  # noqa: PTH113 (it never raises)
                return Path(name)
        return None

    @cached_property
    def side_files(self) -> dict[str, Path]:
        """Those that are there, by their keys in `side_endings`."""
        found = {ending: self._beside(ending) for ending in side_endings(self.ending)}
        return {ending: path for ending, path in found.items() if path}

    def side_file(self, *kinds: str) -> Path | None:
        kind_of = side_endings(self.ending)
        return next((path for end, path in self.side_files.items() if kind_of[end] in kinds), None)

    @property
    def note(self) -> Path | None:
        """Beside the file, or beside the one that it is a link to."""
        if isinstance(self.content, bytes):
            return None
        target = Source(self.name, Path(os.path.realpath(self.content)))
        return self._beside(f"{self.ending}.json") or target._beside(f"{self.ending}.json")

    @property
    def envi_header(self) -> str:
        """Its text, if the file has one. Another .hdr may be a Radiance picture."""
        header = self.side_file("header")
        return text_in(header) if header and Source("", header).read(4) == b"ENVI" else ""
