"""Threads, the SIMD level and the memory limit, for the whole process."""

from typing import NamedTuple

from .calls import call, context
from .library import lib
from .options import OptionTable, keywords

CONTEXT = OptionTable("context")


class Settings(NamedTuple):
    """What `configure` has put in force."""

    threads: int
    memory_limit: float
    progress_interval: float
    simd: str


@keywords()
def configure(
    *,
    threads: int | None = None,
    memory_limit: float | None = None,
    progress_interval: float | None = None,
    simd: str | None = None,
) -> Settings:
    """Changes the settings that are given, and returns them all. None of them changes a result.

    Args:
        threads: Threads for one call. 0 means `CRATON_THREADS`, or else one for each core.
        memory_limit: Bytes that Craton may hold at once. 0 sets no limit.
        progress_interval: Seconds between progress reports, and between looks for Ctrl-C.
        simd: "scalar", "sse2" or "avx2". "auto" means `CRATON_SIMD`, or else the CPU's best.

    >>> ct.configure().threads >= 1
    True
    """
    changes = {name: value for name, value in locals().items() if value is not None}
    options = CONTEXT.new()
    lib.craton_context_get_options(context, options)
    call(lib.craton_context_configure, context, CONTEXT.fill(changes, options))
    lib.craton_context_get_options(context, options)
    return Settings(**CONTEXT.read(options))
