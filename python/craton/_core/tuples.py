"""Named tuples that are part of the public namespace."""

import re
from typing import TypeVar

T = TypeVar("T", bound=type)

_ATTRIBUTE = re.compile(r"^( +)(\w+(?:, \w+)*): (.+(?:\n\1 +.+)*)", re.MULTILINE)


def public_tuple(cls: T) -> T:
    """Gives each field its entry under "Attributes:" for `help`, and pickles a public name."""
    cls.__module__ = "craton"
    section = (cls.__doc__ or "").partition("Attributes:\n")[2].partition("\n\n")[0]
    for _, names, text in _ATTRIBUTE.findall(section):
        for name in names.split(", "):
            getattr(cls, name).__doc__ = " ".join(text.split())
    return cls
