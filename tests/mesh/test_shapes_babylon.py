"""Our shapes beside Babylon.js's: the same triangles, once its z is negated."""

import json
from typing import NamedTuple

import numpy as np
import pytest
from scipy.spatial import KDTree

from craton import Mesh, shapes
from support.node import run_in_node
from support.shapes import facings_of

MIRROR = np.array([1, 1, -1])
BOTH_CAPS = 3


class Case(NamedTuple):
    name: str
    options: dict
    ours: Mesh
    same_normals: bool = True
    flips: tuple[bool, bool] | None = None
    """Whether our u and v are 1 minus theirs, where that is all the difference."""


def block_cases(rng):
    a, b, c = rng.uniform(0.5, 3, 3).tolist()
    i, j, k = rng.integers(1, 5, 3).tolist()
    n = int(rng.integers(4, 14))
    arc, part = rng.choice([1, 0.25, 0.7], 2).tolist()
    steps = {"subdivisionsX": i, "subdivisionsY": j}
    yield Case(
        "BoxBlock",
        {"width": a, "height": b, "depth": c, "subdivisionsZ": k} | steps,
        shapes.box((a, b, c), subdivisions=(i, j, k)),
    )
    rectangle = {"width": a, "height": b} | steps
    yield Case(
        "GridBlock", rectangle, shapes.grid((a, b), subdivisions=(i, j)), flips=(False, True)
    )
    yield Case("PlaneBlock", rectangle, shapes.plane((b, a), subdivisions=(j, i)))
    yield Case("Plane", {"width": a, "height": b}, shapes.plane((a, b)), flips=(False, True))
    yield Case(
        "DiscBlock",
        {"radius": a, "tessellation": n, "arc": arc},
        shapes.disc(a, segments=n - (arc < 1), arc=arc),
        flips=(False, False),
    )
    diameters = {"diameterX": 2 * a, "diameterY": 2 * b, "diameterZ": 2 * c}
    yield Case(
        "SphereBlock",
        diameters | {"segments": i, "arc": arc, "slice": part},
        shapes.sphere((a, b, c), segments=2 * i + 4, arc=arc, slice=part),
        flips=(True, False),
    )
    radii = {"radiusX": a, "radiusY": b, "radiusZ": c, "subdivisions": i}
    yield Case("IcoSphereBlock", radii, shapes.icosphere((a, b, c), subdivisions=i, flat=True))
    yield Case("IcoSphere", radii | {"flat": False}, shapes.icosphere((a, b, c), subdivisions=i))
    cylinder = {
        "diameterBottom": 2 * a,
        "height": b,
        "tessellation": n,
        "subdivisions": i,
        "arc": arc,
    }
    ours = {"segments": n, "rings": i, "arc": arc}
    yield Case(
        "CylinderBlock",
        cylinder | {"diameterTop": 2 * c},
        shapes.cylinder(a, b, top_radius=c, **ours),
    )
    yield Case("CylinderBlock", cylinder | {"diameterTop": 0}, shapes.cone(a, b, **ours))
    yield Case(
        "Cylinder",
        cylinder | {"diameterTop": 2 * a, "cap": 0},
        shapes.cylinder(a, b, caps=False, **ours),
        flips=(True, True),
    )
    yield Case(
        "CapsuleBlock",
        {"radius": a, "height": 2 * a + b, "tessellation": n, "subdivisions": i},
        shapes.capsule(a, 2 * a + b, segments=n, rings=i, cap_rings=6),
    )
    yield Case(
        "TorusBlock",
        {"diameter": 2 * (a + b), "thickness": 2 * b, "tessellation": n},
        shapes.torus(a + b, b, segments=n, tube_segments=n),
        flips=(True, False),
    )


def path_cases(rng):
    """Normals are left out: ours come from the curves, and Babylon.js's from the facets."""
    n = int(rng.integers(3, 12))
    one, other = (rng.random(2) < 0.5).tolist()
    paths = rng.normal(size=(4, n, 3))
    yield Case(
        "Ribbon",
        {"pathArray": (paths * MIRROR).tolist(), "closePath": one, "closeArray": other},
        shapes.ribbon(paths, close_paths=one, close_ends=other),
        same_normals=False,
        flips=(False, False),
    )
    path = np.cumsum(
        [(0, 0, 0), (0, 1, 0) if other else (1, 2, 3), *rng.normal(size=(5, 3))], axis=0
    )
    yield Case(
        "Tube",
        {
            "path": (path * MIRROR).tolist(),
            "radius": 0.2,
            "tessellation": n,
            "cap": one * BOTH_CAPS,
        },
        shapes.tube(path, 0.2, segments=n, caps=one),
        same_normals=False,
    )
    profile = np.column_stack([rng.uniform(0.5, 2, 5), np.arange(5), np.zeros(5)])
    arc = 0.6 if other else 1
    yield Case(
        "Lathe",
        {
            "shape": profile.tolist(),
            "tessellation": n,
            "arc": arc,
            "closed": False,
            "cap": one * BOTH_CAPS,
        },
        shapes.lathe(profile[:, :2], segments=n, arc=arc, caps=one),
        same_normals=False,
    )


def assert_same_triangles(case, theirs):
    indices = np.reshape(theirs["indices"], (-1, 3))
    positions = np.reshape(theirs["positions"], (-1, 3)) * MIRROR
    # Babylon.js blunts a cone's tip to 1e-5 across, so its empty triangles are not quite empty.
    indices = indices[np.linalg.norm(facings_of(positions[indices]), axis=1) > 2e-5]
    assert len(indices) == case.ours.triangle_count
    rotations = np.vstack([np.roll(indices, shift, axis=1) for shift in range(3)])
    ours = case.ours.indices
    distances, found = KDTree(positions[rotations].reshape(-1, 9)).query(
        case.ours.positions[ours].reshape(-1, 9), p=np.inf
    )
    assert distances.max() < 1e-5
    assert len(set(found % len(indices))) == len(indices)
    if case.same_normals:
        normals = np.reshape(theirs["normals"], (-1, 3)) * MIRROR
        np.testing.assert_allclose(case.ours.normals[ours], normals[rotations[found]], atol=1e-5)
    if case.flips:
        uvs = np.reshape(theirs["uvs"], (-1, 2))[rotations[found]]
        np.testing.assert_allclose(
            case.ours.uvs[ours], np.where(case.flips, 1 - uvs, uvs), atol=1e-5
        )


def test_shapes_have_the_triangles_of_babylon(tmp_path):
    rng = np.random.default_rng(9)
    cases = [case for _ in range(10) for case in (*block_cases(rng), *path_cases(rng))]
    (tmp_path / "shapes.json").write_text(json.dumps([case[:2] for case in cases]))
    for case, theirs in zip(
        cases, run_in_node("babylon_shapes.js", [tmp_path / "shapes.json"]), strict=True
    ):
        try:
            assert_same_triangles(case, theirs)
        except AssertionError as failure:
            pytest.fail(f"{case.name} with {case.options}: {failure}")
