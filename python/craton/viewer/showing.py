"""Puts a subject in front of the user: in a notebook, in a browser or in a file."""

import contextlib
import sys
import threading
import webbrowser
from collections.abc import Callable
from typing import Any

from .._core.arguments import PathLike, as_count
from .._core.errors import ArgumentError
from .._core.extras import missing_extra
from .._core.files import write_file
from .._core.random import Seed
from .exploring import Explored
from .modules import warn_of_cdn
from .page import saved_page
from .subject import Subject
from .things import as_subject, fixed_subject


def show(
    thing: object,
    *,
    seed: Seed | None = None,
    title: str | None = None,
    height: int = 520,
    **options: Any,
) -> None:
    """Shows anything that Craton makes, or what a function of a seed makes, in 3D.

    In a notebook it appears below the cell, and needs `pip install "craton[notebook]"` and a
    running kernel. The notebook's file keeps no meshes, so after the kernel restarts, run the cell
    again. Elsewhere it opens in a browser, and the call returns at Ctrl-C.

    Heights with no unit are stretched, and the title says by how much: a field within -2 to 2, or a
    heightmap within 0 to 1. A heightmap is shown with at most 1,024 cells a side.

    It draws much as `render` does, but gloss mirrors only the sky, only the nearest 16 lamps shine,
    and those cast no shadows. Blended instances are not sorted. A node named `ceiling` is hidden
    while you orbit. Nodes' kinds tell it what is ground, water and road, and so does a top node
    that is named `ground` or `water`. Fog that is still its preset's is pushed back until the whole
    subject shows. A blended texture casts a shadow where it is at least half opaque. With no GPU
    there is no antialiasing, and shadows are coarser.

    An `EndlessWorld`, a `Terrain` or a `Field` is streamed, and takes these options. Its saved page
    holds only the ground round the start.

    - `start`: (x, z). By default a world's spawn point, or else dry ground near the origin.
    - `view_distance`: Metres to the end of the fog. A world's is 10,000 by default. A terrain's is
      from about 3 to 39 of the viewer's chunks: by default 16, or 27 among mountains. Such a chunk
      is 128 m for cells of a metre.
    - `environment`: A time of day, by default "morning", or an `Environment`.

    A world also takes the `detail` of its `streamer`. A terrain or a field takes:

    - `style`: What colours it and grows on it, by default "temperate". A terrain's own painting
      is kept unless you give one.
    - `trees`: The share of the style's plants and rocks that stand, from 0 to 1.
    - `sea_level`: By default that of its `colors`, or none.

    Args:
        seed: The one to start with.
        height: Pixels, in a notebook.
        options: For what is streamed, as above.
        title: Shown in place of the subject's own.

    >>> ct.show(lambda seed: ct.caves(60, 40, seed=seed, tunnel=True), seed="grotto")
    """
    _present(lambda: as_subject(thing, seed=seed, title=title, **options), height)


def explore(function: Callable[..., object], /, **controls: Any) -> None:
    """Shows what a function makes, as `show` does, with a control for each keyword given.

    `(low, high)` or `(low, high, step)` gives a slider, a list a dropdown, and a bool a checkbox.
    A parameter called `seed` gets the seed box. The camera stays where it is.

    Controls start at the function's defaults, where those are among their values. If the function
    raises an error, the last view stays and the error is shown below it.

    >>> ct.explore(ct.village, houses=(5, 40), layout=["rings", "street"], well=True)
    """
    _present(lambda: Explored(function, controls), 520)


def _present(make: Callable[[], Subject], height: int) -> None:
    if as_count(height, "height") == 0:
        raise ArgumentError("height must be at least 1 pixel")
    if not _in_notebook():
        serve(make())
        return
    try:
        from .widget import display
    except ModuleNotFoundError as cause:
        purpose, then = "showing in a notebook", "reload the page"
        raise missing_extra("notebook", str(cause.name), purpose, then) from None
    warn_of_cdn()
    display(make(), int(height))


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def serve(subject: Subject, port: int = 0, *, browser: bool = True) -> None:
    """Until Ctrl-C."""
    from .server import Server  # Imported late, because http is slow to import.

    warn_of_cdn()
    with Server(subject, port) as server, contextlib.suppress(KeyboardInterrupt):
        print(f"{subject.title}: {server.url} (Ctrl-C stops it)", flush=True)
        if browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever(0.1)


def save(thing: object, path: PathLike, **options: Any) -> None:
    """Writes one HTML file. A failure leaves an older file as it was."""
    warn_of_cdn()
    write_file(path, saved_page(fixed_subject(thing, **options)))
