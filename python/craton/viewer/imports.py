"""Follows the imports of ES modules. The package's build runs it too, so it stands alone."""

import posixpath
import re
from collections.abc import Callable, Iterable

THREE_VERSION = "0.188.0"

IMPORT = r"""(^(?:import|export)\b[^;'"`=(]*?\bfrom\s*|^import\s*|await import\()["']([^"']+)["']"""
"""What comes before a module's name, and the name. js/loader.js is given the same pattern."""


def resolve(specifier: str, importer: str) -> str:
    """The path of an imported module. Those of three.js start with "three/"."""
    if specifier == "three":
        return "three/build/three.module.js"
    if specifier.startswith("three/addons/"):
        return specifier.replace("addons", "examples/jsm", 1)
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))


def gather(entries: Iterable[str], read: Callable[[str], str | None]) -> dict[str, str]:
    """The text of these modules and all they import, by path. `read` gives None to skip one."""
    sources: dict[str, str] = {}
    waiting = list(entries)
    while waiting:
        path = waiting.pop()
        if path not in sources and (source := read(path)) is not None:
            sources[path] = source
            waiting += [resolve(name, path) for _, name in re.findall(IMPORT, source, re.MULTILINE)]
    return sources
