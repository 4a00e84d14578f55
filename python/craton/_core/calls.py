"""Calling the C library: the process's context, and what comes back through its hooks."""

import sys
import warnings
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from threading import get_ident
from types import FrameType
from typing import TypeAlias

from .errors import CratonWarning, exception_for
from .library import CData, ffi, lib, text_of

ProgressCallback: TypeAlias = Callable[[str, float], bool | None]

progress_callback: ContextVar[ProgressCallback | None] = ContextVar("progress", default=None)

# An exception cannot cross C. It waits here, with any warnings, until its thread's call returns.
_waiting: dict[int, list[BaseException | str]] = {}
_PACKAGE = str(Path(__file__).parent.parent)


def defer(event: BaseException | str) -> None:
    """Holds a callback's exception or warning until this thread's `call` returns."""
    _waiting.setdefault(get_ident(), []).append(event)


def _report_progress(_user: CData, stage: CData, fraction: float) -> bool:
    # Merely running Python here lets a pending Ctrl-C be raised, which cancels the call.
    callback = progress_callback.get()
    return callback is None or callback(text_of(stage), fraction) is not False


def _hook(member: str, function: Callable[..., object]) -> CData:
    signature = ffi.typeof(getattr(_hooks, member))
    hook = ffi.callback(signature, function, onerror=lambda _type, raised, _trace: defer(raised))
    setattr(_hooks, member, hook)
    return hook


def warn(message: str) -> None:
    """Issues a `CratonWarning` that points at the user's line, however deep inside we are."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame = frame.f_back
        level += 1
    warnings.warn(message, CratonWarning, stacklevel=level)


def call(function: Callable[..., int], *arguments: object) -> None:
    """Calls a function whose last parameter is a `craton_error`, and raises if it fails."""
    error = ffi.new("craton_error *")
    status = function(*arguments, error)
    if _waiting:
        for event in _waiting.pop(get_ident(), ()):
            if isinstance(event, BaseException):
                raise event
            warn(event)
    if status:
        raise exception_for(error)


def create(kind: str, function: Callable[..., int], *arguments: object) -> CData:
    """Calls a function that ends in `craton_<kind> **, craton_error *`, and owns its result."""
    result = ffi.new(f"craton_{kind} **")
    release = getattr(lib, f"craton_{kind}_release")
    try:
        call(function, *arguments, result)
    except BaseException:
        release(result[0])  # A warning that is raised as an error follows a success.
        raise
    return ffi.gc(result[0], release)


_hooks = ffi.new("craton_hooks *", {"struct_size": ffi.sizeof("craton_hooks")})
_kept_alive = [
    _hook("progress", _report_progress),
    _hook("warning", lambda _user, message: defer(text_of(message))),
]

context: CData = create("context", lib.craton_context_create, ffi.NULL, _hooks)
