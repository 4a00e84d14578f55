"""Graphs as JSON."""

import json
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from craton import nodes as g
from support.surfaces import mesh_digest


def everything():
    """A graph with each kind of constant, short and long, and names that clash."""
    draw = np.random.default_rng(1).random
    shared = g.constant(0.25)
    lift = g.texture(draw((12, 12)), g.uv).x * shared + g.texture(draw((2, 2, 3)), g.uv).y * shared
    ground = g.grid(8, subdivisions=6).displace(lift + ct.noise(frequency=0.3) + g.random())
    stone = g.parameter("stone", ct.shapes.icosphere(0.2)).named("#1")
    peg = g.constant(ct.shapes.plane()).named("part")
    return g.merge(
        ground.named("part"),
        stone.instance_on_vertices(ground, scale=g.random(1, g.parameter("größe", 2))),
        peg.instance_on_vertices(g.point_list(draw((40, 3)))),
        np.diag([1.0, 2, 3, 1]) @ g.point_list([(0, 0, 0), (1, 0, 0), (0.1, 1, -0.0)]),
    )


def recipe(*nodes, output=None):
    return {"kind": "graph", "version": 1, "nodes": nodes, "output": output or nodes[-1]["id"]}


def test_a_recipe_is_a_line_for_each_node():
    crate = g.box(g.parameter("size", 2) * (1, 2, 1)).named("crate")
    assert crate.to_json().splitlines()[4:7] == [
        '    {"id": "size", "op": "parameter", "type": "number", "default": 2},',
        '    {"id": "#2", "op": "multiply", "a": "size", "b": [1, 2, 1]},',
        '    {"id": "crate", "op": "box", "size": "#2"}',
    ]


def test_saving_and_pickling_keep_every_bit(tmp_path):
    graph = everything()
    graph.save(tmp_path / "graph.json")
    assert [path.name for path in tmp_path.iterdir()] == ["graph.json"]
    assert b"craton._" not in pickle.dumps(graph)
    for copy in ct.Graph.load(tmp_path / "graph.json"), pickle.loads(pickle.dumps(graph)):
        assert copy.to_json() == graph.to_json()
        assert mesh_digest(copy.build(seed=5)) == mesh_digest(graph.build(seed=5))


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=4), st.text()
)
def test_any_numbers_and_any_name_come_back(numbers, name):
    name = name.replace("\0", "") + "x"
    graph = g.parameter(name, numbers)
    assert repr(ct.Graph.from_json(graph.to_json()).parameters) == repr(graph.parameters)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_order_line_ends_and_encoding_do_not_matter(encoding):
    graph = everything()
    parsed = json.loads(graph.to_json())
    random.Random(1).shuffle(parsed["nodes"])
    text = json.dumps(parsed, sort_keys=True, indent="\t").replace("\n", "\r\n")
    copy = ct.Graph.from_json(text.encode(encoding))
    assert mesh_digest(copy.build(seed=2)) == mesh_digest(graph.build(seed=2))


def mesh(**arrays):
    return {"id": "m", "op": "constant", "mesh": {"positions": [0] * 9, "indices": [], **arrays}}


def texture(**members):
    sizes = {"width": 1, "height": 1, "channels": 1, "texels": [0]}
    return {"id": "t", "op": "constant", "texture": sizes | members}


BOX = {"id": "crate", "op": "box"}
SUM = {"id": "sum", "op": "add", "a": 1, "b": 2}
FAULTS = {
    "node 'sum': a: the link to 'sum' closes a cycle": [SUM | {"a": "sum"}],
    "node 'b'.*'sum' closes a cycle": [SUM | {"a": "b"}, SUM | {"id": "b", "a": "sum"}],
    "node 'sum'.*a must be .* got geometry from 'crate'": [BOX, SUM | {"a": "crate"}],
    "node '#2'.*got geometry": [BOX, SUM | {"id": "#2", "a": "crate"}],
    "node 'sum': a: unknown node 'crat'; did you mean 'crate'": [BOX, SUM | {"a": "crat"}],
    "node 'moved'.*nothing is linked to 'geometry'": [{"id": "moved", "op": "transform"}],
    "node 'crate'.*'sise'; did you mean 'size'": [BOX | {"sise": 1}],
    "node 'crate'.*'bx'; did you mean 'box'": [BOX | {"op": "bx"}],
    "node 'crate'.*size must be": [BOX | {"size": -1}],
    "node 'crate'.*layout must be": [BOX | {"layout": "round"}],
    "node 'crate': size: it must be a number": [BOX | {"size": {}}],
    "node 'crate': size: .*got 17": [BOX | {"size": [1] * 17}],
    "node 2: the id 'crate' is used twice": [BOX, BOX],
    "node 1: .*'id'": [{"op": "box"}, BOX],
    "node 'p'.*'type'": [{"id": "p", "op": "parameter"}],
    "node 'c': a constant has one of": [{"id": "c", "op": "constant"}],
    "node 'm': triangle 0 uses vertex 3": [mesh(indices=[0, 1, 3])],
    "node 'm': index 1 must be a whole number": [mesh(indices=[0, -1, 2])],
    "node 'm': the mesh has 3 positions and 1 uvs": [mesh(uvs=[0, 0])],
    "node 'm': position 0 must be finite": [mesh(positions=[1e300, 0, 0])],
    "node 'm': the base64 of 'uvs' is cut short": [mesh(uvs="AAAAA")],
    "node 't': a texture of 9000 x 1 has 1 texels": [texture(width=9000)],
    "node 't'.*past the limit": [texture(height=1e30)],
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_names_its_node(message):
    with pytest.raises(
        ct.LimitError if "limit" in message else ct.FormatError, match=f"^{message}"
    ):
        ct.Graph.from_json(recipe(*FAULTS[message]))


@pytest.mark.parametrize("order", [1, -1])
def test_nesting_past_the_limit_is_refused_in_either_order(order):
    chain = [SUM | {"id": f"n{i}", "a": f"n{i - 1}" if i else 1} for i in range(20000)]
    assert ct.Graph.from_json(recipe(*chain[:255][::order], output="n254")).evaluate() == 511
    with pytest.raises(ct.LimitError, match=r"^node 'n\d+'.*limit of 256"):
        ct.Graph.from_json(recipe(*chain[::order]))


def test_a_bad_envelope_is_refused():
    for text, message in [
        ('{"kind": "graph",\n "nodes": [}', "line 2"),
        (recipe(BOX) | {"version": 2}, "upgrade"),
        (recipe(BOX, output="create"), "output: .*did you mean 'crate'"),
        (ct.noise().to_json(), "kind is 'field'"),
    ]:
        with pytest.raises(ct.FormatError, match=message):
            ct.Graph.from_json(text)


def test_a_recipe_without_nodes_says_that_there_are_none():
    with pytest.raises(ct.FormatError, match="unknown node 'a'; there are none"):
        ct.Graph.from_json({"kind": "graph", "version": 1, "nodes": [], "output": "a"})
