"""Babylon.js's source blocks, and those that rework a mesh, against Babylon.js itself."""

import json

import numpy as np
import pytest

import craton as ct
from support.babylon import (
    TOLERANCE,
    VERTEX_ID,
    Block,
    assert_matches,
    build_in_babylon,
    constant,
    integer,
)

LENGTH, COUNT, STEPS, SHARE = "length", "count", "steps", "share"
XY = {"subdivisions": COUNT, "subdivisionsX": COUNT, "subdivisionsY": COUNT}
INPUTS = {
    "Box": dict.fromkeys(["size", "width", "height", "depth"], LENGTH)
    | XY
    | {"subdivisionsZ": COUNT},
    "Capsule": {"height": LENGTH, "radius": LENGTH, "tessellation": STEPS, "subdivisions": COUNT},
    "Cylinder": dict.fromkeys(["height", "diameter", "diameterTop", "diameterBottom"], LENGTH)
    | {"subdivisions": COUNT, "tessellation": STEPS, "arc": SHARE},
    "Disc": {"radius": LENGTH, "tessellation": STEPS, "arc": SHARE},
    "Grid": {"width": LENGTH, "height": LENGTH} | XY,
    "IcoSphere": dict.fromkeys(["radius", "radiusX", "radiusY", "radiusZ"], LENGTH)
    | {"subdivisions": COUNT},
    "Plane": dict.fromkeys(["size", "width", "height"], LENGTH) | XY,
    "Sphere": dict.fromkeys(["diameter", "diameterX", "diameterY", "diameterZ"], LENGTH)
    | {"segments": COUNT, "arc": SHARE, "slice": SHARE},
    "Torus": {"diameter": LENGTH, "thickness": LENGTH, "tessellation": STEPS},
}
RANGES = {LENGTH: (0.2, 3), COUNT: (1, 5), STEPS: (3, 12), SHARE: (0.1, 1)}


def random_source(kind, seed):
    """Each input is left out, 0, stored in the block or linked. Counts may have fractions."""
    random = np.random.default_rng([seed, *kind.encode()])
    settings = {}
    for name, meaning in INPUTS[kind].items():
        value = random.uniform(*RANGES[meaning])
        if meaning in {COUNT, STEPS} and seed % 2:
            value = int(value)
        link = integer if meaning in {COUNT, STEPS} else constant
        ways = [None, 0, value, value, value, link(value, name), link(0, name)]
        if (way := ways[random.integers(len(ways))]) is not None:
            settings[name] = way
    return Block(kind, **settings)


def lumpy(seed):
    """Vertex data of an uneven, closed surface with seams."""
    mesh = ct.shapes.box(subdivisions=2)
    waves = np.random.default_rng(seed).normal(size=(3, 3))
    positions = mesh.positions + 0.15 * np.sin(3 * mesh.positions @ waves)
    arrays = {
        "positions": positions,
        "normals": mesh.normals,
        "uvs": mesh.uvs,
        "indices": mesh.indices,
    }
    return {key: values.ravel().tolist() for key, values in arrays.items()}


def stored(data, name="mesh"):
    return Block("Mesh", name, serializedCachedData=True, vertexData=data)


def scattered(seed):
    """So crowded that many vertices are near more than one that is kept."""
    random = np.random.default_rng(seed)
    corners = random.integers(60, size=(80, 3))
    indices = np.vstack([corners, np.roll(corners[:9], 1, axis=1), corners[9:20, ::-1]])
    arrays = {"positions": random.random(180), "uvs": random.random(120), "indices": indices}
    return stored({key: values.ravel().tolist() for key, values in arrays.items()})


SURFACES = {
    "box": Block("Box", width=2, subdivisionsY=2),
    "grid": Block("Grid", subdivisions=3),
    "icosphere": Block("IcoSphere", subdivisions=2),
    "cylinder": Block("Cylinder", height=1, tessellation=5),
    "sphere": Block("Sphere", segments=2),
    "torus": Block("Torus", tessellation=5),
    "lumpy": stored(lumpy(1)),
}
COLORS = np.random.default_rng(2).random(54 * 4).tolist()
GRAPHS = {
    **{kind: Block(kind) for kind in INPUTS},
    **{f"{kind} {seed}": random_source(kind, seed) for kind in INPUTS for seed in range(8)},
    **{
        f"{kind} arc {arc}": Block(kind, arc=arc)
        for kind in ("Sphere", "Disc", "Cylinder")
        for arc in (-1, 2)
    },
    "mesh": stored(lumpy(2) | {"colors": COLORS, "tangents": [0.6, 0, 0.8, -1] * 54}),
    **{
        f"normals of {name}": Block("ComputeNormals", geometry=SURFACES[name])
        for name in ("box", "cylinder", "icosphere", "lumpy")
    },
    **{
        f"optimized {name}": Block("GeometryOptimize", geometry=surface, optimizeFaces=True)
        for name, surface in SURFACES.items()
    },
    **{
        f"optimized crowd {tidy}": Block(
            "GeometryOptimize", geometry=scattered(3), epsilon=0.2, optimizeFaces=tidy
        )
        for tidy in (False, True)
    },
    **{
        f"flat {name}": Block("Subdivide", geometry=surface, flatOnly=True)
        for name, surface in SURFACES.items()
    },
    **{
        f"loop {name}": Block("Subdivide", geometry=surface, level=2)
        for name, surface in SURFACES.items()
    },
    **{
        f"level {level}": Block(
            "Subdivide", geometry=SURFACES["lumpy"], level=level, loopWeight=0.3
        )
        for level in (0, 1.5)
    },
    "cleaned box": Block("CleanGeometry", geometry=Block("Box")),
    "cleaned crowd": Block(
        "CleanGeometry",
        geometry=stored(lumpy(4) | {"indices": [0, 1, 3, 3, 1, 0, 20, 21, 23, 23, 21, 20]}),
    ),
}
OTHERS = {
    **{
        f"rounded {kind}": Block("ComputeNormals", geometry=Block(kind))
        for kind in ("Sphere", "Capsule", "Torus")
    },
    "points": Block("PointList", points=[[1, 2, 3], [-4, 5.5, 6]]),
    "no points": Block("PointList"),
    "null": Block("Null"),
    "unbound": Block("Mesh", "rock"),
    "selected": Block(
        "GeometryOptimize", geometry=stored(lumpy(5) | {"indices": [1, 2, 4]}), selector=VERTEX_ID
    ),
}


@pytest.fixture(scope="module")
def built():
    return build_in_babylon(GRAPHS | OTHERS)


@pytest.mark.parametrize("name", GRAPHS)
def test_a_block_gives_babylons_vertices_and_faces_in_its_order(built, name):
    theirs = built[name]
    mesh = theirs.graph().build()
    assert np.array_equal(mesh.indices, theirs.indices)
    for attribute in ("positions", "normals", "uvs", "colors", "tangents"):
        ours, expected = getattr(mesh, attribute), getattr(theirs, attribute)
        if expected is None:
            assert ours is None
            continue
        if attribute == "normals":
            expected = expected / np.linalg.norm(expected, axis=1, keepdims=True)
        np.testing.assert_allclose(ours, expected, atol=TOLERANCE, err_msg=attribute)


@pytest.mark.parametrize("name", [*INPUTS, "mesh", "loop box", "optimized box", "cleaned box"])
def test_an_import_survives_saving(built, name):
    assert_matches(built[name])


@pytest.mark.parametrize("name", ["points", "no points", "null", "selected"])
def test_lone_vertices_are_babylons(built, name):
    np.testing.assert_allclose(
        built[name].graph().build().positions, built[name].positions, atol=1e-6
    )


@pytest.mark.parametrize("kind", ["Sphere", "Capsule", "Torus"])
def test_computed_normals_are_babylons_away_from_triangles_of_no_area(built, kind):
    # At poles and seams, Babylon.js gives full weight to slivers that only its rounding opens.
    theirs = built[f"rounded {kind}"]
    mesh = theirs.graph().build()
    corners = mesh.positions[mesh.indices]
    is_empty = (corners == np.roll(corners, 1, axis=1)).all(axis=2).any(axis=1)
    sound = np.setdiff1d(np.arange(mesh.vertex_count), mesh.indices[is_empty])
    assert len(sound) > 0.7 * mesh.vertex_count
    np.testing.assert_allclose(mesh.normals[sound], theirs.normals[sound], atol=TOLERANCE)


def test_a_mesh_is_bound_by_its_blocks_name(built):
    torus = ct.shapes.torus()
    assert np.array_equal(built["unbound"].graph().build(rock=torus).positions, torus.positions)
    assert built["mesh"].graph().build(mesh=torus).vertex_count == torus.vertex_count
    with pytest.raises(ValueError, match="rock"):
        built["unbound"].graph().build()


def edited(graph, change):
    document = json.loads(graph.text)
    for block in document["blocks"]:
        change(block, block.get("cachedVertexData", {}))
    return json.dumps(document)


def test_colours_may_lack_alpha(built):
    text = edited(built["mesh"], lambda _, data: data.update(colors=[0.25, 0.5, 0.75] * 54))
    assert (ct.Graph.from_json(text).build().colors == [0.25, 0.5, 0.75, 1]).all()


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("positions", [1, 2], "3 numbers for each vertex"),
        ("uvs", [1, 2], "uvs must have 108 numbers"),
        ("indices", [0, 1, 99], "99"),
        ("indices", [0, 1, -1], "whole numbers"),
        ("normals", ["up"], "only numbers"),
    ],
)
def test_broken_vertex_data_names_its_block(built, key, value, message):
    with pytest.raises(ValueError, match=f"mesh.*{message}"):
        ct.Graph.from_json(edited(built["mesh"], lambda _, data: data.update({key: value})))


def test_a_broken_point_is_named(built):
    text = edited(built["points"], lambda block, _: block.update(points=[[1, 2, 3], [1, "2", 3]]))
    with pytest.raises(ValueError, match="point 1 must be a list of 3 numbers"):
        ct.Graph.from_json(text)
