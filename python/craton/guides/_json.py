"""Lists of guides as JSON."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .._core.arrays import bytes_of
from .._core.calls import context, create
from .._core.errors import ArgumentError
from .._core.library import lib
from ._base import Guide, GuideList, guides_in


def to_json(guides: Iterable[Guide]) -> str:
    """The guides as a recipe holds them, with their masks and models inside.

    >>> import json
    >>> json.loads(ct.guides.to_json([ct.guides.Spawn((10, 20))]))
    [{'kind': 'spawn', 'at': [10, 20], 'yaw': None, 'approximate': False}]
    """
    checked = GuideList.of(guides)
    return bytes_of(create("buffer", lib.craton_guides_to_json, checked._handle)).decode()


def from_json(text: str | bytes | Sequence[Mapping[str, Any]]) -> list[Guide]:
    """The guides of a JSON array, or of the list that it parses to.

    >>> ct.guides.from_json('[{"kind": "spawn", "at": [10, 20]}]')
    [Spawn(at=(10.0, 20.0))]
    """
    if not isinstance(text, str | bytes):
        try:
            text = json.dumps(text)
        except (TypeError, ValueError) as cause:
            raise ArgumentError(f"guides cannot be written as JSON: {cause}") from None
    encoded = text.encode(errors="replace") if isinstance(text, str) else text
    made = GuideList._create(lib.craton_guides_from_json, context, encoded, len(encoded))
    return guides_in(made._handle)


def place_id(guide: Guide) -> int | None:
    """The id that a guide's place will have in `World.places`, or None if it makes none.

    >>> ashby = ct.guides.Village("Ashby", at=(0, 0))
    >>> ct.guides.place_id(ashby) == ct.guides.place_id(ashby.replace(at=(50, 50)))
    True
    """
    checked = GuideList.of([guide])
    return int(lib.craton_guides_place_id(checked._handle, 0)) or None
