"""The places of an endless world, and routes between them."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import as_number, as_text
from .._core.arrays import pointer
from .._core.calls import call, create
from .._core.library import ffi, lib
from .._world.navigation import RouteEnd, as_map_point, find_route
from .._world.places import WorldPlace, unpack_places
from .._world.spawn import Place
from .base import EndlessBase


class Places(EndlessBase):
    @cached_property
    def spawn(self) -> Place:
        """Where a player starts, and which way they face.

        It is outside the gate of a village near the origin, by preference one with a road, a river
        and a change of country within a ten-minute walk. Where the land has no village it is on
        open ground. It raises `ArgumentError` if `sea` leaves no land within 250 km.

        >>> ct.EndlessWorld(7, sea=ct.constant(1)).spawn  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        craton.ArgumentError: there is no spawn point, ...
        """
        place = ffi.new("craton_place *")
        call(lib.craton_endless_world_spawn, self._handle, place)
        return Place(tuple(place.position), place.yaw)

    def places(
        self, near: RouteEnd, radius: float = 1000, *, kind: str | None = None
    ) -> tuple[WorldPlace, ...]:
        """The places round a point, the nearest first. They are a `World`'s, but for peaks.

        A dungeon's `id` is also a seed for its level, as in `ct.dungeon(48, 36, seed=place.id)`.

        Args:
            near: (x, z), (x, y, z), or anything with a `position`.
            radius: Metres.
            kind: The only one that is wanted, such as "village". Less of the world is then made.

        >>> found = ct.EndlessWorld(7).places((1e9, 0), 300, kind="dungeon")
        >>> all(place.kind == "dungeon" for place in found)
        True
        """
        x, z = as_map_point(near, "near").tolist()
        wanted = ffi.NULL if kind is None else as_text(kind, "kind")
        find = lib.craton_endless_world_places
        radius = as_number(radius, "radius")
        return unpack_places(create("buffer", find, self._handle, x, z, radius, wanted))

    def route(self, start: RouteEnd, goal: RouteEnd) -> NDArray[np.float64] | None:
        """A short way along roads and lanes as rows of x, y and z, or None if there is none.

        It searches the rectangle of the two ends, widened by 4 km, and makes only the roads and
        villages along the way that it finds.

        Args:
            start, goal: Each is (x, z), (x, y, z), or anything with a `position`. A village is
                reached beside its well, and a dungeon on its threshold. Any other end joins the
                roads by a footpath, from up to 1 km away.

        >>> ct.EndlessWorld(7, sea=ct.constant(1)).route((0, 0), (500, 0)) is None
        True
        """
        ends = pointer(as_map_point(start, "start")), pointer(as_map_point(goal, "goal"))
        return find_route(lib.craton_endless_world_route, self._handle, *ends)
