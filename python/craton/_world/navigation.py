"""Getting about a world: its network of roads and lanes, routes, and where one can walk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arrays import as_array, bytes_of, pointer, view
from .._core.calls import call, create
from .._core.errors import ArgumentError
from .._core.library import CData, ffi, lib
from .._core.options import DEFAULT, OptionTable, keywords
from .._core.tuples import public_tuple
from .._tiles.walkability import Walkability
from .places import Places, WorldPlace
from .spawn import Place
from .villages import Settlement

WALKABILITY = OptionTable("walkability")

NODE_KINDS = "junction", "end", "gate", "square", "door", "site", "dungeon", "spawn"
EDGE_KINDS = "road", "bridge", "lane", "door_path", "footpath"
NODE = np.dtype(
    [("position", np.float64, 3), ("place", np.uint64), ("kind", np.int32), ("part", np.uint32)]
)
EDGE = np.dtype(
    [
        ("owner", np.uint64),
        ("length", np.float64),
        ("width", np.float64),
        ("start", np.uint32),
        ("end", np.uint32),
        ("first_point", np.uint32),
        ("point_count", np.uint32),
        ("kind", np.int32),
        ("reserved", np.uint32),
    ]
)


@public_tuple
class NetworkNode(NamedTuple):
    """One of a `Network`'s nodes.

    Attributes:
        kind: "junction", "end", "gate", "square" (beside a well), "door", "site" (where its road
            ends), "dungeon" (on the threshold) or "spawn".
        position: x, y and z.
        place: The id of what it stands for in `World.places`, or None. A gate has its village's.
        component: Edges lead from one node to another just if they have the same.

    >>> plain = ct.World.landform(ct.Heightmap(np.ones((9, 9)), spacing=50))
    >>> (node,) = plain.add_spawn((30, -20)).network.nodes
    >>> node.kind, node.position
    ('spawn', (30.0, 1.0, -20.0))
    """

    kind: str
    position: tuple[float, float, float]
    place: int | None
    component: int


@dataclass(frozen=True, eq=False)
class NetworkEdge:
    """One of a `Network`'s edges. It can be walked both ways, and meets others only at its ends.

    Attributes:
        kind: "road", "bridge", "lane" (across a square too), "door_path" or "footpath". Nothing is
            drawn along a footpath.
        start, end: The indices of the nodes at its first and last points.
        points: x, y and z along its middle, on the surface that is walked on.
        width: Metres across, at its widest.
        length: Metres along its points.
        owner: The id of its road, bridge or village, or of the place that a path leads to.

    >>> plain = ct.World.landform(ct.Heightmap(np.ones((65, 65)), spacing=8))
    >>> edges = plain.add_villages(count=1, houses=4).network.edges
    >>> sorted({edge.kind for edge in edges})
    ['door_path', 'lane']
    """

    __module__ = "craton"

    kind: str
    start: int
    end: int
    points: NDArray[np.float64] = field(repr=False)
    width: float
    length: float
    owner: int


@dataclass(frozen=True, eq=False)
class Network:
    """`World.network`: roads, lanes and paths as one graph.

    Attributes:
        nodes: `NetworkNode`s.
        edges: `NetworkEdge`s.

    >>> ct.World.landform(resolution=33).network
    <Network of 0 nodes and 0 edges>
    """

    __module__ = "craton"

    nodes: tuple[NetworkNode, ...]
    edges: tuple[NetworkEdge, ...]

    def __repr__(self) -> str:
        return f"<Network of {len(self.nodes)} nodes and {len(self.edges)} edges>"


RouteEnd = ArrayLike | WorldPlace | NetworkNode | Settlement | Place


def _rows_of(buffer: CData, dtype: Any) -> NDArray[Any]:
    return np.frombuffer(bytes_of(ffi.gc(buffer, lib.craton_buffer_release)), dtype)


def as_map_point(end: Any, name: str) -> NDArray[np.float64]:
    position = as_array(getattr(end, "position", end), np.float64, name)
    if position.shape not in ((2,), (3,)):
        raise ArgumentError(f"{name} must be (x, z) or a place, got shape {position.shape}")
    return position[[0, -1]]


def find_route(find: Callable[..., int], *arguments: object) -> NDArray[np.float64] | None:
    found = ffi.new("craton_buffer **")
    call(find, *arguments, found)
    if not found[0]:
        return None
    points = ffi.gc(found[0], lib.craton_buffer_release)
    return view(points, np.float64, (lib.craton_buffer_size(points) // 24, 3))


class Navigation(Places):
    @cached_property
    def network(self) -> Network:
        """Its roads and lanes as one graph, with a path to each door.

        Footpaths join the spawn point and the dungeon to it, where a walker of 0.5 m radius who
        cannot step up has a way. They keep to gentle ground, and ford a river only to save a long
        way round. One that has no way is a node with no edge. Edits to `scene` change nothing.
        """
        self._copies.check()
        found = ffi.new("craton_buffer *[3]")
        call(lib.craton_world_network, self._handle, found, found + 1, found + 2)
        nodes, edges, points = map(_rows_of, found, (NODE, EDGE, (np.float64, 3)))
        return Network(
            tuple(
                NetworkNode(NODE_KINDS[kind], tuple(position.tolist()), place or None, component)
                for position, place, kind, component in nodes.tolist()
            ),
            tuple(
                NetworkEdge(EDGE_KINDS[kind], a, b, points[at : at + count], width, length, owner)
                for owner, length, width, a, b, at, count, kind, _ in edges.tolist()
            ),
        )

    def route(self, start: RouteEnd, goal: RouteEnd) -> NDArray[np.float64] | None:
        """The shortest way along the `network` as rows of x, y and z, or None if there is none.

        An end that is off the network is joined to it by a footpath, which takes longer to find. If
        it is in a house or a tree, the route first goes straight to open ground within 8 m.

        Args:
            start, goal: Each is (x, z) or (x, y, z) on the map, a node, a village, or one of
                `places`. A place that has a node is reached there: a village beside its well, and
                the dungeon on its threshold.

        >>> plain = ct.World.landform(ct.Heightmap(np.ones((129, 129)), spacing=8))
        >>> pair = plain.add_villages(count=2, at=[(-250, 0), (250, 0)], houses=4)
        >>> pair.route((-250, 30), (250, 30)) is None
        True
        >>> pair.add_roads().route((-250, 30), (250, 30))[-1].tolist()
        [250.0, 1.0, 30.0]
        """
        ends = pointer(self._end_of(start, "start")), pointer(self._end_of(goal, "goal"))
        return find_route(lib.craton_world_route, self._handle, *ends)

    @keywords(WALKABILITY)
    def walkability(
        self,
        radius: float = DEFAULT,
        slope: float = DEFAULT,
        step: float = DEFAULT,
        *,
        height: float = DEFAULT,
        wade: float = DEFAULT,
        cell_size: float = DEFAULT,
        center: Sequence[float] | None = DEFAULT,
        size: float | Sequence[float] | None = DEFAULT,
    ) -> Walkability:
        """Where a walker can stand, among the colliders of `scene`, as a map for `PathGrid`.

        No step between two open cells touches a collider, however thin. Slopes and water are
        sampled at the cells' centres. Under a bridge, a cell is the deck's. Edits to `scene` count,
        but the ground is always the world's.

        Args:
            radius, height: Of the walker, who is an upright cylinder. The radius may be 64 cells.
            slope: The steepest that it stands on, in radians.
            step: The highest that it steps over or onto.
            wade: The deepest water that it stands in.
            cell_size: Metres. Above 0.5, gates start to close. A side may have 16,384 cells, of 4
                bytes each.
            center, size: A window in metres, which grows to whole cells and is cut to the map. None
                is all of it.

        >>> wall = ct.World.landform(ct.Heightmap([[0, 0, 0, 9]] * 2, spacing=3))
        >>> wall.walkability(cell_size=1).costs[1].tolist()
        [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0]
        """
        options, grid = WALKABILITY.fill(locals()), ffi.new("craton_walkability *")
        self._copies.check()
        scene = ffi.NULL if self._scene is None else self._scene._handle
        costs = create("buffer", lib.craton_world_walkability, self._handle, scene, options, grid)
        return Walkability(
            view(costs, np.float32, (grid.height, grid.width)), grid.cell_size, tuple(grid.origin)
        )

    @cached_property
    def _place_nodes(self) -> dict[int | None, NetworkNode]:
        return {node.place: node for node in self.network.nodes if node.kind != "gate"}

    def _end_of(self, end: RouteEnd, name: str) -> NDArray[np.float64]:
        if isinstance(end, WorldPlace):
            end = self._place_nodes.get(end.id, end)
        elif isinstance(end, Settlement | Place):
            end = self._node_of_position(end.position) or end
        return as_map_point(end, name)

    def _node_of_position(self, position: Sequence[float]) -> NetworkNode | None:
        """That of the first place there. Positions in a world's other lists may be float32."""
        x, _, z = position
        for place in self.places:
            if abs(place.position[0] - x) + abs(place.position[2] - z) < 0.05:
                return self._place_nodes.get(place.id)
        return None
