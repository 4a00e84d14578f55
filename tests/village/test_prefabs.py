import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import seeds
from support.node import assert_valid_glb

styles = st.fixed_dictionaries(
    {"hipped": st.booleans(), "wing": st.booleans(), "timber": st.booleans()}
)
extremes = st.fixed_dictionaries(
    {},
    optional={
        "width": st.sampled_from([3, 4, 14]),
        "depth": st.sampled_from([3, 8, 14]),
        "wall_height": st.sampled_from([2.4, 3.7, 9]),
        "roof_height": st.sampled_from([0.3, 6]),
        "eaves": st.sampled_from([0.05, 1]),
        "plinth": st.sampled_from([0, 3]),
    },
)

DIRECTIONS = np.random.default_rng(0).normal(size=(3000, 3))


def part_with_gloss(mesh, gloss):
    return mesh.positions[mesh.surfaces[:, 0] == np.float32(gloss)]


@given(seeds, styles)
def test_a_house_has_the_documented_size_and_materials(seed, style):
    mesh = ct.prefabs.house(seed, lit=True, **style).to_mesh()
    walls, roof = part_with_gloss(mesh, 0.05), part_with_gloss(mesh, 0.3)
    width, _, depth = np.ptp(walls, axis=0)
    assert 4 <= width <= 7
    assert 5 <= depth <= 8
    assert 2.6 + 1.4 <= roof[:, 1].max() - 0.08 <= 4.2 + 2.6
    assert roof[:, 2].min() == pytest.approx(walls[:, 2].min() - 0.3, abs=0.12)
    assert mesh.positions[:, 1].max() > roof[:, 1].max() + 0.3, "the chimney clears the ridge"
    assert set(mesh.surfaces[:, 1].tolist()) == {0, np.float32(0.9).item()}


def test_given_sizes_are_exact():
    house = ct.prefabs.house(
        width=5, depth=8, wall_height=3, roof_height=2, hipped=False, wing=False, plinth=1.5
    )
    mesh = house.to_mesh()
    walls, roof = part_with_gloss(mesh, 0.05), part_with_gloss(mesh, 0.3)
    np.testing.assert_allclose(np.ptp(walls, axis=0), [5, 5, 8], atol=1e-6)
    np.testing.assert_allclose(np.ptp(roof[:, 0]), 5.6, atol=1e-6)
    assert house.bounds[0, 1] == -1.5


@given(seeds, styles, extremes)
def test_no_ray_gets_out_of_a_house_through_a_slit(seed, style, sizes):
    house = ct.prefabs.house(seed, **style, **sizes)
    mesh = house.to_mesh()
    corners = np.unique(part_with_gloss(mesh, 0.05), axis=0)
    for box in house.find("house").colliders:
        origin = np.array([box.offset[0], 1.5, box.offset[2]])
        # Also straight at the lines between the walls' corners, which is where slits would be.
        seams = (corners[:, None] * 0.37 + corners * 0.63).reshape(-1, 3) - origin
        directions = np.concatenate([DIRECTIONS, seams[seams[:, 1] > 0]])
        assert np.isfinite(mesh.raycast(origin, directions).distance).all()


@given(seeds, styles, extremes)
def test_from_outside_a_house_shows_only_front_faces(seed, style, sizes):
    mesh = ct.prefabs.house(seed, **style, **sizes).to_mesh()
    origins = 40 * DIRECTIONS / np.linalg.norm(DIRECTIONS, axis=1, keepdims=True)
    origins[:, 1] = abs(origins[:, 1]) + 1
    targets = np.random.default_rng(1).uniform((-2, 1, -2), (2, 5, 2), origins.shape)
    any_side = mesh.raycast(origins, targets - origins).distance
    front_only = mesh.raycast(origins, targets - origins, cull_back_faces=True).distance
    seen = np.isfinite(any_side)
    # A grazing ray can slip under the edge of a panel, which lies a few centimetres off its wall.
    assert np.mean(any_side[seen] != front_only[seen]) < 0.002


@given(seeds, styles, extremes)
def test_a_houses_colliders_enclose_its_walls_closely(seed, style, sizes):
    node = ct.prefabs.house(seed, **style, **sizes).find("house")
    walls = part_with_gloss(node.mesh, 0.05)
    offsets, halves = (
        np.array([getattr(box, name) for box in node.colliders]) for name in ("offset", "size")
    )
    inside = np.all(abs(walls[:, None] - offsets) <= halves / 2 + 1e-5, axis=2)
    assert inside.any(axis=1).all()
    reach = (offsets + halves / 2).max(axis=0) - walls.max(axis=0)
    assert np.all(reach[::2] < 0.1)


@given(seeds, styles)
def test_the_door_is_in_the_front(seed, style):
    mesh = ct.prefabs.house(seed, **style).to_mesh()
    handle = part_with_gloss(mesh, 0.6)
    assert len(handle) == 4
    assert handle[0, 2] == pytest.approx(part_with_gloss(mesh, 0.05)[:, 2].max(), abs=0.1)


@pytest.mark.parametrize("name", ct.prefabs.__all__)
def test_each_prefab_stands_alone_with_a_collider(name, tmp_path):
    scene = getattr(ct.prefabs, name)()
    node = scene.find(name)
    assert bool(node.colliders) == (name != "grass_tuft")
    assert scene.bounds[0, 1] <= 0 <= scene.bounds[1, 1]
    a, b, c = node.mesh.positions[node.mesh.indices].transpose(1, 0, 2).astype(float)
    facing = np.cross(b - a, c - a)
    facing /= np.linalg.norm(facing, axis=1, keepdims=True)
    np.testing.assert_allclose(facing, node.mesh.normals[node.mesh.indices[:, 0]], atol=1e-3)
    scene.save(tmp_path / "prefab.glb")
    assert_valid_glb(tmp_path / "prefab.glb")


@pytest.mark.parametrize("kind", ["pine", "round"])
@given(seeds, st.floats(1, 40))
def test_a_tree_is_as_tall_as_asked(kind, seed, height):
    assert ct.prefabs.tree(seed, type=kind, height=height).bounds[1, 1] == pytest.approx(
        height, 1e-6
    )


@given(seeds)
def test_a_rock_is_closed_and_right_side_out(seed):
    mesh = ct.prefabs.rock(seed, radius=1).to_mesh()
    assert 0.5 < mesh.volume < 4.2
    assert np.isfinite(mesh.raycast((0, 0.1, 0), DIRECTIONS).distance).all()


def test_checks_are_faint():
    greens = np.unique(ct.prefabs.ground(pattern="checkered").to_mesh().colors[:, 1])
    assert len(greens) == 2
    assert 0.8 < greens[0] / greens[1] < 0.95


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ct.prefabs.house(width=(7, 4)), "width must go from low to high"),
        (lambda: ct.prefabs.house(width=1), "width must be 3 to 50"),
        (lambda: ct.prefabs.tree(type="palm"), "pine or round"),
        (lambda: ct.prefabs.rock(color="stone"), "'stone' is not a color"),
        (lambda: ct.prefabs.ground(pattern="meadow", cell_size=0.01), "make cell_size larger"),
    ],
)
def test_bad_options_are_named(make, words):
    with pytest.raises(ct.CratonError, match=words):
        make()


def test_200_houses_go_into_one_builder():
    houses = [ct.prefabs.house(seed) for seed in range(200)]
    builder, street = ct.MeshBuilder(), ct.Scene()
    for index, house in enumerate(houses):
        street.add(house, position=(10 * index, 0, 0))
        with builder.transform(position=(10 * index, 0, 0)):
            builder.mesh(house)
    built, expected = builder.to_mesh(), street.to_mesh()
    assert built.triangle_count == sum(house.triangle_count for house in houses)
    assert ct.merge(houses).triangle_count == built.triangle_count
    for name in ("positions", "colors", "surfaces", "indices"):
        np.testing.assert_allclose(getattr(built, name), getattr(expected, name), atol=1e-3)
