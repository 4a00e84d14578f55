"""Options and assignments that would do nothing, which are never passed over in silence."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, ClassVar

from .calls import warn
from .options import OptionTable


def warn_unused(table: OptionTable, values: Mapping[str, Any], names: str, reason: str) -> None:
    """Warns of those among the space-separated `names` that are not at their defaults."""
    given = [name for name in names.split() if values[name] != table.defaults[name]]
    if given:
        warn(f"{' and '.join(given)} {'has' if len(given) == 1 else 'have'} no effect {reason}")


def warn_unused_noise(table: OptionTable, values: Mapping[str, Any]) -> None:
    """Only where `fractal` or `type` was left out, so that a sweep over them stays quiet."""
    if values["fractal"] is table.defaults["fractal"]:
        octave_options = "octaves lacunarity gain weighted_strength pingpong_strength"
        warn_unused(table, values, octave_options, 'without a fractal; add fractal="fbm"')
    if values["type"] is table.defaults["type"]:
        warn_unused(table, values, "distance result jitter", 'but on type="cellular"')


class FixedOptions:
    """Refuses to set what only the making of the object reads. Other names are the user's own."""

    _fixed: ClassVar[Collection[str]] = ()

    def __setattr__(self, name: str, value: Any) -> None:
        kind = type(self)
        if name[0] != "_" and kind.__module__ == "craton":
            known = getattr(kind, name, None)
            if isinstance(known, cached_property) or (known is None and name in self._fixed):
                raise AttributeError(f"a {kind.__name__}'s {name} is fixed; make another")
            if known is None and isinstance(getattr(kind, f"{name}s", None), property):
                raise AttributeError(f"a {kind.__name__} has no {name}; did you mean {name}s?")
        super().__setattr__(name, value)
