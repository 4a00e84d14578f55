"""Node Geometry graphs, described briefly, built by Babylon.js and compared with our import.

graphs = {"tall": Block("Box", height=3, width=constant(2, "width"))}
built = build_in_babylon(graphs)  # One run of Node for them all.
assert_matches(built["tall"])
"""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

import craton as ct
from support.node import run_in_node

TOLERANCE = 1e-4
WIDTHS = {"positions": 3, "normals": 3, "uvs": 2, "colors": 4, "tangents": 4}


class Block:
    """A setting is an input or a property. `block["x"]` is an output other than the first."""

    def __init__(self, kind, name=None, /, **settings):
        self.kind, self.name, self.settings = (
            f"{kind}Block",
            kind if name is None else name,
            settings,
        )

    def __getitem__(self, output):
        return Output(self, output)


@dataclass
class Output:
    block: Block
    name: str | None


def constant(value, name=""):
    return Block("GeometryInput", name, value=value)


def integer(value, name=""):
    return Block("GeometryInput", name, inputType=1, value=value)


def contextual(source):
    return Block("GeometryInput", "context", contextualValue=source)


POSITION, NORMAL, TANGENT, UV = map(contextual, (1, 2, 3, 4))
COLOR, VERTEX_ID, FACE_ID, LOOP_ID, INSTANCE_ID = map(contextual, (10, 11, 12, 15, 16))


def describe(geometry):
    """The blocks that make a geometry, each after those that feed it."""
    blocks, places = [], {}

    def encode(value):
        if isinstance(value, Block):
            value = Output(value, None)
        if not isinstance(value, Output):
            return np.asarray(value).tolist()
        block = value.block
        if block not in places:
            settings = {key: encode(setting) for key, setting in block.settings.items()}
            places[block] = len(blocks)
            blocks.append({"kind": block.kind, "name": block.name, "settings": settings})
        return {"block": places[block], "output": value.name}

    encode(Block("GeometryOutput", geometry=geometry))
    return blocks


@dataclass
class Built:
    """Babylon's JSON, and its geometry in our coordinates. What it lacks is None."""

    text: str
    indices: np.ndarray
    positions: np.ndarray
    normals: np.ndarray | None = None
    uvs: np.ndarray | None = None
    colors: np.ndarray | None = None
    tangents: np.ndarray | None = None

    def graph(self):
        return ct.Graph.from_json(self.text)


def _in_our_coordinates(result):
    given = result["arrays"]
    arrays = {
        key: np.array(given[key], float).reshape(-1, width)
        for key, width in WIDTHS.items()
        if given[key] or key == "positions"
    }
    for key in {"positions", "normals", "tangents"} & set(arrays):
        arrays[key][:, 2] *= -1
    if "uvs" in arrays:
        arrays["uvs"][:, 1] = 1 - arrays["uvs"][:, 1]
    return Built(result["text"], np.array(given["indices"], int).reshape(-1, 3), **arrays)


def build_in_babylon(graphs):
    """A `Built` for each named geometry block."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "graphs.json"
        path.write_text(json.dumps([describe(graph) for graph in graphs.values()]))
        results = dict(zip(graphs, run_in_node("babylon_graphs.js", [path]), strict=True))
    errors = {name: result["error"] for name, result in results.items() if "error" in result}
    assert not errors, errors
    return {name: _in_our_coordinates(result) for name, result in results.items()}


def _corners(mesh, attributes):
    """[triangle, corner, value], without triangles that have two corners in one place."""
    columns = []
    for name in attributes:
        assert getattr(mesh, name) is not None, f"the mesh has no {name}"
        values = np.array(getattr(mesh, name), float)
        if name in {"normals", "tangents"}:
            lengths = np.linalg.norm(values[:, :3], axis=1, keepdims=True)
            values[:, :3] /= np.maximum(lengths, 1e-30)
        columns.append(values)
    corners = np.hstack(columns)[np.reshape(mesh.indices, (-1, 3))]
    edges = corners[:, :, :3] - np.roll(corners[:, :, :3], 1, axis=1)
    return corners[np.linalg.norm(edges, axis=2).min(axis=1) > 1e-6]


def _distances(triangles, others):
    """From each triangle to the nearest of `others`, starting at any corner but wound alike."""
    turned = np.concatenate([np.roll(others, turn, axis=1) for turn in range(3)])
    tree = KDTree(turned.reshape(len(turned), -1))
    return tree.query(triangles.reshape(len(triangles), -1), p=np.inf)[0]


def assert_same_triangles(mesh, built, ignore=()):
    """The same triangles in any order, with every attribute that Babylon's have."""
    attributes = [key for key in WIDTHS if getattr(built, key) is not None and key not in ignore]
    for count in range(1, len(attributes) + 1):
        ours, theirs = _corners(mesh, attributes[:count]), _corners(built, attributes[:count])
        assert len(ours) == len(theirs) > 0, f"{len(ours)} triangles, and Babylon has {len(theirs)}"
        worst = max(_distances(ours, theirs).max(), _distances(theirs, ours).max())
        assert worst <= TOLERANCE, f"{attributes[count - 1]} differ by {worst:.3g}"


def assert_matches(built, ignore=(), **parameters):
    """Our import gives Babylon's triangles, and the same bits after saving and loading."""
    graph = built.graph()
    mesh = graph.build(**parameters)
    assert_same_triangles(mesh, built, ignore)
    again = ct.Graph.from_json(graph.to_json()).build(**parameters)
    for name in (*WIDTHS, "indices"):
        assert np.array_equal(getattr(mesh, name), getattr(again, name))
    return mesh
