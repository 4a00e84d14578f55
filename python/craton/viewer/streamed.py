"""Ground without end in the viewer: a streamer for each page, and its changes as bytes.

"chunks" takes a page's `client` name, the `sequence` number of that request from 0, the player's
`x` and `z`, and a `budget`. Its JSON lists the chunks, and its first buffer holds, for each:

    float32 heights by byte | int8 normals by axis | uint8 roots of colours by channel | padding

Each of those bytes is given as its difference from the last, which a saved page compresses well.
Triangles are uint16 patterns. Those, and the models of plants and props, are shared by chunks, and
a page is sent each once. Its other buffers are GLB files.
"""

import math
from collections import OrderedDict
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import as_count, as_number
from .._core.errors import ArgumentError
from .._mesh.mesh import Mesh
from .._scene.scene import Scene
from .._terrain.chunk import Chunk
from .._terrain.streamer import Changes, Key, Streamer
from .parcel import Parcel
from .subject import Answer, Params, Request, Subject

BUDGET = 32
"""The most chunks that one answer loads, or moves to another LOD."""
MOST_CLIENTS = 6
"""A page that is forgotten for newer ones is sent its ground again."""
FARTHEST = 9e11

_FAR_FROM_ORIGIN = 8192


@dataclass
class Client:
    streamer: Streamer
    sequence: int = 0
    shared: set[str] = field(default_factory=set)
    """The names of the patterns and models that it has."""
    place: Key | None = None
    """The chunk in which it last stood."""
    coarsest: int = 0
    """The highest LOD that it has loaded there."""


def within(value: Any, name: str, low: float, high: float) -> float:
    number = as_number(value, name)
    if not low <= number <= high:
        raise ArgumentError(f"{name} must be from {low:g} to {high:g}, got {number:g}")
    return number


def _to_millimetres(heights: NDArray[Any]) -> NDArray[np.float32]:
    rounded: NDArray[np.float32] = (np.rint(1024 * heights) / 1024).astype("<f4")
    return rounded


class StreamedSubject(Subject):
    """A subclass makes the streamers, and says what stands on a chunk."""

    kind = "terrain"
    budget = BUDGET

    def __init__(self, chunk_size: float, start: tuple[float, float]) -> None:
        self._size, self._start = chunk_size, start
        self._fog_end = self._new_streamer().fog_distance
        # A GPU has only floats, so a page counts from a chunk near a start that is far out.
        is_far = max(map(abs, start)) > _FAR_FROM_ORIGIN
        self._first_key = self._key_at(*start) if is_far else (0, 0)
        self._offset = (self._first_key[0] * chunk_size, self._first_key[1] * chunk_size)
        self._clients: OrderedDict[str, Client] = OrderedDict()
        self._lock = Lock()

    def _new_streamer(self) -> Streamer:
        raise NotImplementedError

    def _look_of(self, chunk: Chunk) -> tuple[Mesh, Scene]:
        """Its ground in the colours to draw, and what stands on that."""
        raise NotImplementedError

    def _update(self, client: Client, x: float, z: float, budget: int | None) -> Changes:
        return client.streamer.update(x, z, budget)

    def describe(self) -> dict[str, Any]:
        settings = {
            "chunk_size": self._size,
            "origin": self._offset,
            "fog_end": self._fog_end,
            "budget": self.budget,
            "is_world": False,
        }
        return {**super().describe(), "terrain": settings}

    def answer(self, name: str, params: Params) -> Answer:
        if name == "start":
            return self._changes(Client(self._new_streamer()), *self._start, budget=None)
        if name == "chunks":
            return self._follow(params)
        return super().answer(name, params)

    def stored(self) -> list[Request]:
        return [*super().stored(), ("start", {})]

    def _key_at(self, x: float, z: float) -> Key:
        return math.floor(x / self._size), math.floor(z / self._size)

    def _to_page(self, x: float, y: float, z: float) -> tuple[float, float, float]:
        return x - self._offset[0], y, z - self._offset[1]

    def _from_page(self, params: Params) -> tuple[float, float]:
        x, z = (within(params.get(axis), axis, -FARTHEST, FARTHEST) for axis in "xz")
        return self._offset[0] + x, self._offset[1] + z

    def _follow(self, params: Params) -> Answer:
        name = params.get("client")
        if not isinstance(name, str) or not 0 < len(name) <= 64:
            raise ArgumentError(f"client must be a name of 1 to 64 characters, got {name!r:.80}")
        sequence = as_count(params.get("sequence"), "sequence")
        budget = as_count(params.get("budget"), "budget")
        within(budget, "budget", 1, self.budget)
        x, z = self._from_page(params)
        with self._lock:
            # It is put back only after a success, so a failed or a lost answer starts it afresh.
            client = self._clients.pop(name, None)
            if client is None or client.sequence != sequence:
                client = Client(self._new_streamer())
            answer = self._changes(client, x, z, budget)
            client.sequence = sequence + 1
            self._clients[name] = client
            if len(self._clients) > MOST_CLIENTS:
                self._clients.popitem(last=False)
            return answer

    def _changes(self, client: Client, x: float, z: float, budget: int | None) -> Answer:
        before = client.streamer.chunks
        changes = self._update(client, x, z, budget)
        parcel = Parcel(client.shared)
        chunks = [
            self._write_chunk(chunk, before.get(chunk.key), parcel)
            for chunk in changes.added + changes.updated
        ]
        return {
            "reset": client.sequence == 0,
            "removed": [self._page_key(key) for key in changes.removed],
            "patterns": parcel.patterns,
            "models": parcel.models,
            "chunks": chunks,
            "pending": changes.pending,
        }, [bytes(parcel.data), *parcel.files]

    def _page_key(self, key: Key) -> Key:
        return key[0] - self._first_key[0], key[1] - self._first_key[1]

    def _write_chunk(self, chunk: Chunk, old: Chunk | None, parcel: Parcel) -> dict[str, Any]:
        mesh, scene = self._look_of(chunk)
        assert mesh.colors is not None
        assert mesh.normals is not None
        normals = np.rint(127 * mesh.normals.T).astype(np.int8)
        # The root spends the eight bits where the eye sees steps.
        roots = np.sqrt(np.clip(mesh.colors[:, :3].T, 0, 1))
        colors = np.rint(255 * roots).astype(np.uint8)
        heights = _to_millimetres(mesh.positions[:, 1]).view(np.uint8).reshape(-1, 4).T
        planes = np.concatenate([heights, normals.view(np.uint8), colors])
        is_restitched = old is not None and old.lod == chunk.lod
        return {
            "key": self._page_key(chunk.key),
            "origin": (chunk.origin[::2] - self._offset).tolist(),
            "span": mesh.positions[-1, ::2].tolist(),
            "lod": chunk.lod,
            "cells": math.isqrt(mesh.vertex_count) - 1,
            "pattern": parcel.add_pattern(chunk),
            "offset": parcel.add(np.diff(planes.ravel(), prepend=np.uint8(0))),
            "morph": None if old is None else parcel.add(_to_millimetres(chunk.morph_heights(old))),
            "things": None if is_restitched else parcel.add_things(mesh, scene),
        }
