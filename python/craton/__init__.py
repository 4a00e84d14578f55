"""Craton turns a seed into a game-ready world."""

from ._core.errors import (
    ArgumentError,
    CancelledError,
    CratonError,
    CratonWarning,
    FileError,
    FormatError,
    LimitError,
    MissingExtraError,
    MissingFileError,
    OutOfMemoryError,
)
from ._core.library import include_dir, library_path
from ._core.progress import progress
from ._core.random import Random
from ._core.settings import Settings, configure
from ._field import *
from ._heightmap import *
from ._io import *
from ._mesh import *
