"""Files whose bytes are made in Python."""

from .arguments import PathLike, as_path
from .calls import call, context
from .library import lib


def write_file(path: PathLike, content: bytes) -> None:
    """Whole or not at all, and synced, as C writes every file."""
    call(lib.craton_file_save, context, content, len(content), as_path(path))
