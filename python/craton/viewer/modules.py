"""The viewer's JavaScript and three.js, gathered for js/loader.js."""

import gzip
import json
import re
import warnings
from functools import cache
from pathlib import Path

from .._core.errors import CratonWarning
from .._core.library import include_dir
from .imports import IMPORT, THREE_VERSION, gather

OURS = Path(__file__).parent / "js"
THREE = Path(include_dir()).parent / "_three"
CDN = f"https://cdn.jsdelivr.net/npm/three@{THREE_VERSION}/"


def has_three() -> bool:
    return THREE.is_dir()


def warn_of_cdn() -> None:
    if not has_three():
        warnings.warn(
            f"this copy of Craton was built without npm, so the viewer loads three.js from {CDN}"
            " and needs the network; install npm and then Craton again to work offline",
            CratonWarning,
            stacklevel=4,
        )


@cache
def _bundle(three: Path | None) -> bytes:
    def read(path: str) -> str | None:
        if not path.startswith("three/"):
            return (OURS / path).read_text("utf-8")
        return (three / path.removeprefix("three/")).read_text("utf-8") if three else None

    sources = gather(["page.js"], read)
    content = {"sources": sources, "pattern": IMPORT, "cdn": None if three else CDN}
    if three:
        content["license"] = (three.parent / "licenses" / "three.txt").read_text("utf-8")
    return gzip.compress(json.dumps(content).encode(), 6, mtime=0)


def bundle() -> bytes:
    """Every module that a page or a widget needs, as gzipped JSON."""
    return _bundle(THREE if has_three() else None)


def with_loader(name: str) -> str:
    """A module that imports only from loader.js, as one text with it."""
    source = (OURS / name).read_text("utf-8")
    source = re.sub(r'^import .* from "\./loader\.js";\n', "", source, flags=re.MULTILINE)
    return (OURS / "loader.js").read_text("utf-8") + source
