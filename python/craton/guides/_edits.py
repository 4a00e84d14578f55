"""Guides that change what the planner makes."""

from collections.abc import Sequence
from typing import Protocol

from .._core.options import DEFAULT, OptionTable, keywords
from ._base import Guide

REMOVE = OptionTable("remove_guide")
MOVE = OptionTable("move_guide")
HOLD = OptionTable("hold_guide")


class HasId(Protocol):
    @property
    def id(self) -> int: ...


class Remove(Guide, table=REMOVE):
    """Takes a place away, and leaves the rest as it was.

    An endless world can tell that an id is missing only if it is a village's or a site's.

    Args:
        id: That of one of `World.places`, or the place itself.
        missing_ok: Makes an id that no place has a warning, and not an error.

    >>> camp = ct.guides.Site("camp", at=(0, 0))
    >>> ct.guides.Remove(ct.guides.place_id(camp)).missing_ok
    False
    """

    @keywords(REMOVE)
    def __init__(self, id: int | HasId, *, missing_ok: bool = DEFAULT) -> None:
        self._store(locals() | {"id": getattr(id, "id", id)})


class Move(Guide, table=MOVE):
    """Puts a place elsewhere, with its id and its name.

    Args:
        id: That of one of `World.places`, or the place itself.
        to: x and z.
        missing_ok: Makes an id that no place has a warning, and not an error.

    >>> camp = ct.guides.Site("camp", at=(0, 0))
    >>> ct.guides.Move(ct.guides.place_id(camp), (80, 40)).to
    (80.0, 40.0)
    """

    @keywords(MOVE)
    def __init__(self, id: int | HasId, to: Sequence[float], *, missing_ok: bool = DEFAULT) -> None:
        self._store(locals() | {"id": getattr(id, "id", id)})


class Hold(Guide, table=HOLD):
    """Switches off the planner's own features, so that a world has only those that are guided.

    A list may have one. `World.layout` starts with one.

    Args:
        villages, lakes, roads: Whether the planner makes none of these.
        land: The name of a seeded land, which takes the place of the style's usual one.

    >>> ct.World.landform(resolution=33, guides=[ct.guides.Hold(land="mesas")]).sea_level is None
    True
    """

    @keywords(HOLD)
    def __init__(
        self,
        *,
        villages: bool = DEFAULT,
        lakes: bool = DEFAULT,
        roads: bool = DEFAULT,
        land: str | None = DEFAULT,
    ) -> None:
        self._store(locals())
