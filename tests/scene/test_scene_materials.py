"""Gloss, glow and alpha, as a shader that follows the glTF specification would find them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import seeds
from support.gltf import Glb
from support.meshes import hills
from support.node import assert_valid_glb
from support.scenes import SAIL, patchwork, triangles_of


def assert_finish(glb, index, mesh, weights, tolerance=0.005):
    (primitive,) = glb["meshes"][index]["primitives"]
    np.testing.assert_array_equal(glb.corners(primitive, "POSITION"), triangles_of(mesh))
    np.testing.assert_array_equal(glb.corners(primitive, "COLOR_0"), mesh.colors[mesh.indices])
    roughness, emission = glb.finish(primitive, weights)
    gloss, glow = mesh.surfaces[:, 0], mesh.colors[:, :3] * mesh.surfaces[:, 1:]
    np.testing.assert_allclose(roughness, 1 - gloss[mesh.indices] @ weights, atol=tolerance)
    expected = np.asarray(weights) @ glow[mesh.indices]
    np.testing.assert_allclose(emission, expected, atol=tolerance * max(glow.max(), 1))


def speckled(rng, size, glow=1):
    mesh = hills(size, size)
    mesh.colors = rng.random((mesh.vertex_count, 3))
    mesh.surfaces = rng.random((mesh.vertex_count, 2)) * [1, glow]
    return mesh


@given(seeds, st.integers(1, 40), st.sampled_from([0, 0.9, 4, 100]))
def test_every_triangle_keeps_its_gloss_and_glow_in_one_draw_call(seed, count, glow):
    rng = np.random.default_rng(seed)
    mesh = patchwork(rng.random((count, 3)), rng.random((count, 2)) * [1, glow])
    assert_finish(Glb(mesh.to_glb()), 0, mesh, rng.dirichlet([1, 1, 1]))


def test_values_that_vary_across_a_triangle_are_blended():
    rough = speckled(np.random.default_rng(1), 12, glow=3)
    for corner in np.eye(3):
        assert_finish(Glb(rough.to_glb()), 0, rough, corner)
    patchy = speckled(np.random.default_rng(1), 12, glow=0)
    assert_finish(Glb(patchy.to_glb()), 0, patchy, [0.2, 0.3, 0.5])
    smooth = hills(20, 20)
    smooth.colors = np.full((400, 3), [1, 0.5, 0.2])
    smooth.surfaces = 0.2 + 0.6 * smooth.uvs
    assert_finish(Glb(smooth.to_glb()), 0, smooth, [0.2, 0.3, 0.5], 0.01)


def test_more_values_than_a_palette_holds_are_averaged():
    mesh = speckled(np.random.default_rng(2), 190, glow=0)
    glb = Glb(mesh.to_glb())
    roughness, _ = glb.finish(glb["meshes"][0]["primitives"][0], [1, 0, 0])
    assert mesh.triangle_count > 2**16
    assert abs(roughness - (1 - mesh.surfaces[mesh.indices, 0].mean(axis=1))).max() < 0.005


def test_one_finish_needs_no_texture():
    glb = Glb(patchwork([[1, 0.5, 0]] * 2, [[0.25, 4]] * 2).to_glb())
    (material,) = glb["materials"]
    assert "textures" not in glb.json
    assert material["pbrMetallicRoughness"]["roughnessFactor"] == 0.75
    assert material["emissiveFactor"] == [1, 0.5, 0]
    assert material["extensions"] == {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}


def test_meshes_share_a_material_and_a_fierce_glow_spoils_no_faint_one():
    glows = [*np.linspace(0.01, 0.9, 30), 100]
    meshes = [patchwork([[1, 0.6, 0.2]] * 2, [[0.3, 0], [0, glow]]) for glow in glows]
    scene = ct.Scene()
    for mesh in meshes:
        scene.add(mesh)
    glb = Glb(scene.to_glb())
    assert (len(glb["materials"]), len(glb["images"])) == (2, 4)
    for index, mesh in enumerate(meshes):
        assert_finish(glb, index, mesh, [1, 0, 0])


@pytest.mark.parametrize(
    ("alphas", "expected"),
    [
        ([1, 1], {None: [0, 2]}),
        ([0.5, 0], {"BLEND": [0, 2]}),
        ([0.5, 1], {None: [2], "BLEND": [0]}),
    ],
)
def test_only_triangles_with_alpha_blend(alphas, expected):
    glb = Glb(patchwork([[1, 1, 1, alpha] for alpha in alphas], [[0, 0], [1, 1]]).to_glb())
    found = {
        glb["materials"][part["material"]].get("alphaMode"): glb.corners(part, "POSITION")[:, 0, 0]
        for part in glb["meshes"][0]["primitives"]
    }
    assert {mode: xs.tolist() for mode, xs in found.items()} == expected


def test_awkward_surfaces_and_tangents_are_valid(tmp_path):
    edited = speckled(np.random.default_rng(3), 100)
    edited.tangents = np.tile([1, 0, 0, 1], (edited.vertex_count, 1))
    edited.tangents[:2] = [[0, 0, 0, 0], [9, 9, 0, -3]]
    edited.surfaces[:2] = [[-5, 3e38], [7, -1]]
    meshes = [
        edited,
        ct.Mesh(SAIL, tangents=[[1, 0, 0, 1]] * 3),
        ct.Mesh(SAIL, surfaces=[[0, 0], [1, 0], [0, 5]]),
        ct.Mesh(SAIL, surfaces=[[1, 100]] * 3),
        ct.Mesh([], surfaces=[]),
    ]
    for number, mesh in enumerate(meshes):
        mesh.save(tmp_path / f"{number}.glb")
    assert_valid_glb(*tmp_path.iterdir())
