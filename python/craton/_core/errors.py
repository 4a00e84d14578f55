"""The exceptions and the warning that Craton raises."""

import errno

from .library import CData, lib, text_of


class CratonError(Exception):
    """The base of every error. Each also derives from the built-in that fits it."""

    __module__ = "craton"


class ArgumentError(CratonError, ValueError, TypeError):
    """A value, a type or an option's name that the call cannot take."""

    __module__ = "craton"


class FormatError(CratonError, ValueError):
    """A damaged, cut-off or foreign file or recipe."""

    __module__ = "craton"


class LimitError(CratonError, ValueError):
    """A size past a documented limit."""

    __module__ = "craton"


class OutOfMemoryError(CratonError, MemoryError):
    """The system, or the limit given to `configure`, refused memory."""

    __module__ = "craton"


class FileError(CratonError, OSError):
    """A file could not be read or written. `errno` says why."""

    __module__ = "craton"


class MissingFileError(FileError, FileNotFoundError):
    """A file, or the folder meant to hold it, does not exist."""

    __module__ = "craton"


class MissingExtraError(CratonError, ImportError):
    """The call needs an optional package. The message gives the command that installs it."""

    __module__ = "craton"


class ClusterError(CratonError, RuntimeError):
    """A Dask cluster is out of reach, has failed, or runs another version of Craton."""

    __module__ = "craton"


class CancelledError(CratonError):
    """A progress callback stopped the work."""

    __module__ = "craton"


class CratonWarning(UserWarning):
    """Something doubtful that did not stop a call."""

    __module__ = "craton"


_BY_STATUS: dict[int, type[CratonError]] = {
    lib.CRATON_ERROR_ARGUMENT: ArgumentError,
    lib.CRATON_ERROR_FORMAT: FormatError,
    lib.CRATON_ERROR_LIMIT: LimitError,
    lib.CRATON_ERROR_MEMORY: OutOfMemoryError,
    lib.CRATON_CANCELLED: CancelledError,
}


def file_error(message: str, code: int | None) -> FileError:
    error = (MissingFileError if code == errno.ENOENT else FileError)(message)
    error.errno = code
    return error


def exception_for(error: CData) -> CratonError:
    """The exception that stands for a filled `craton_error`."""
    message = text_of(error.message)
    if error.status == lib.CRATON_ERROR_FILE:
        return file_error(message, error.system_code)
    return _BY_STATUS[error.status](message)
