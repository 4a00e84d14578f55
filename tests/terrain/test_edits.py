"""Brush strokes, against the same brushes in NumPy."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import assert_golden, assert_same_bits, digest

GROUND = 20 * ct.noise("perlin", seed=2, fractal="fbm")
BRUSHES = ["raise", "lower", "flatten", "crater"]

strokes = st.tuples(
    st.sampled_from(BRUSHES),
    st.floats(-40, 40),
    st.floats(-40, 40),
    st.fixed_dictionaries(
        {
            "radius": st.floats(0.5, 30) | st.floats(30, 1e6),
            "amount": st.floats(0, 9),
            "hardness": st.floats(0, 0.95),
            "strength": st.floats(0, 1),
        }
    ),
)


def brushed(heights, brush, away, *, radius, amount, hardness=0.25, strength=1, height=None):
    out = np.minimum(away / radius, 1)
    fade = np.clip((1 - out) / (1 - hardness), 0, 1)
    weight = 3 * fade**2 - 2 * fade**3
    if brush == "crater":
        change = amount * np.minimum(1.25 * (out / 0.7) ** 2 - 1, 0.25 * ((1 - out) / 0.3) ** 2)
    elif brush == "flatten":
        change = (height - heights) * weight
    else:
        change = amount * weight * (1 if brush == "raise" else -1)
    return heights + strength * change


def vertices(chunk):
    return (chunk.mesh.positions + np.asarray(chunk.origin)).T


@given(st.lists(strokes, max_size=8), st.sampled_from([0, -1e9]), st.integers(0, 2))
def test_strokes_apply_in_order_in_chunks_and_at_points(made, offset, lod):
    terrain = ct.Terrain(GROUND, 32, 16)
    made = [
        (brush, x + offset, z + offset, {**options, "height": 3 if brush == "flatten" else None})
        for brush, x, z, options in made
    ]
    for brush, x, z, options in made:
        terrain.edit(brush, x, z, **options)
    home = int(offset / 32)
    for key in [(home, home), (home - 1, home), (home - 1, home - 1)]:
        xs, ys, zs = vertices(terrain.chunk(*key, lod))
        expected = GROUND(xs, zs).astype(float)
        for brush, x, z, options in made:
            expected = brushed(expected, brush, np.hypot(xs - x, zs - z), **options)
        np.testing.assert_allclose(ys, expected, atol=1e-4)
        np.testing.assert_array_equal(terrain.height_at(xs, zs), ys)


@pytest.mark.parametrize("brush", BRUSHES)
def test_a_stroke_changes_only_the_chunks_that_it_touches(brush):
    terrain = ct.Terrain(GROUND, 16, 16)
    keys = [(x, z) for x in range(-2, 3) for z in range(-2, 3)]
    before = {key: terrain.chunk(*key).mesh for key in keys}
    terrain.edit(brush, 0, 8, radius=5)
    after = {key: terrain.chunk(*key).mesh for key in keys}
    changed = {
        key
        for key in keys
        if digest(before[key].positions, before[key].normals)
        != digest(after[key].positions, after[key].normals)
    }
    assert changed == {(-1, 0), (0, 0)}
    west, east = (after[key].normals.reshape(17, 17, 3) for key in [(-1, 0), (0, 0)])
    assert_same_bits(west[:, -1], east[:, 0])


def test_flatten_takes_the_ground_under_its_middle():
    terrain = ct.Terrain(GROUND)
    terrain.edit("raise", 10, 10, amount=5)
    level = terrain.height_at(10, 10)
    terrain.edit("flatten", 10, 10, radius=20, hardness=1)
    assert terrain.height_at([-9, 10, 24], [10, 29, 24]).tolist() == [level] * 3
    assert terrain.height_at(30, 10) == GROUND(30, 10)


def test_a_hundred_thousand_strokes_keep_their_order():
    x, z = np.random.default_rng(1).uniform(-1500, 1500, (2, 100_000))
    groups = np.array_split(np.arange(100_000), 40)
    terrain = ct.Terrain(GROUND)
    xs, expected, zs = vertices(terrain.chunk(0, 0))
    for number, group in enumerate(groups):
        brush = BRUSHES[number % 4]
        options = {"radius": 3 + number, "amount": 1, "height": 2 if brush == "flatten" else None}
        terrain.edit(brush, x[group], z[group], **options)
        for i in group[np.hypot(x[group] - 32, z[group] - 32) < 100]:
            expected = brushed(expected, brush, np.hypot(xs - x[i], zs - z[i]), **options)
    found = vertices(terrain.chunk(0, 0))[1]
    np.testing.assert_allclose(found, expected, atol=1e-4)
    np.testing.assert_array_equal(terrain.height_at(xs, zs), found)


@pytest.mark.parametrize(
    ("seed", "chunk_size", "index"), [(0, 32, 0), (1, 3.2, -1), (2, 44.8, 10**10), (3, 700, -3)]
)
def test_reads_between_piled_strokes_change_no_bit(seed, chunk_size, index):
    """The answer is that of a new terrain, which applies every stroke to the bare field."""
    rng = np.random.default_rng(seed)
    terrain = ct.Terrain(GROUND, chunk_size, 32)
    reads = [
        lambda of, x, z: of.height_at(x, z),
        lambda of, x, z: of.height_at(x, z, lod=1),
        lambda of, x, z: of.chunk(index, index).mesh.positions,
        lambda of, x, z: of.chunk(index - 1, index, 2).mesh.positions,
        lambda of, x, z: of.chunk(index - 1, index - 1, neighbor_lods=(0, 1, 2, 0)).mesh.normals,
    ]
    for turn in range(40):
        x, z = chunk_size * (index + rng.uniform(-0.3, 0.3, (2, 30)))
        radius = chunk_size * rng.choice([0.05, 0.25, 0.25, 2])
        terrain.edit(BRUSHES[turn % 4], x, z, radius=radius, strength=0.1)
        read = reads[rng.integers(len(reads))]
        assert_same_bits(read(terrain, x, z), read(ct.Terrain.from_json(terrain.to_json()), x, z))


def test_more_piles_than_the_cache_holds_are_read_right():
    terrain = ct.Terrain(ct.coordinate("x").floor())
    x, z = np.mgrid[-900:900:17, -300:300:17].astype(float)
    for turn in range(1, 4):
        terrain.edit("raise", np.zeros(70), 0, radius=2000, amount=1, hardness=1)
        np.testing.assert_array_equal(terrain.height_at(x, z), x + 70 * turn)


def test_a_chunk_built_during_edits_shows_whole_calls():
    terrain = ct.Terrain(ct.constant(0), 16, 16)

    def edit():
        for _ in range(200):
            terrain.edit("raise", [0, 8, 16], 8, radius=50, amount=1, hardness=1)

    with ThreadPoolExecutor(2) as pool:
        editors = [pool.submit(edit), pool.submit(edit)]
        while not all(editor.done() for editor in editors):
            (height,) = np.unique(terrain.chunk(0, 0).mesh.positions[:, 1])
            assert height % 3 == 0
    assert terrain.height_at(3, 3) == terrain.edit_count == 1200


def test_golden():
    def make():
        terrain = ct.Terrain(GROUND)
        for number, brush in enumerate(BRUSHES):
            terrain.edit(brush, [20.3, 41.7], 20 + 5.1 * number)
        return digest(terrain.chunk(0, 0).mesh.positions[:, 1].copy())

    assert_golden(make, "b4f1686bbc16b662")


@pytest.mark.parametrize(
    ("brush", "x", "options", "words"),
    [
        ("dig", 0, {}, "crater"),
        ("raise", [0, np.nan], {}, "finite"),
        ("raise", [0, 1e13], {}, "limit"),
        ("raise", 0, {"radius": 0}, "radius"),
        ("raise", 0, {"height": 5}, "give raise an amount"),
        ("raise", np.zeros(200_001), {}, "200001 strokes are past the limit of 200000"),
    ],
)
def test_a_refused_call_makes_no_stroke(brush, x, options, words):
    terrain = ct.Terrain(ct.constant(1))
    with pytest.raises(ct.CratonError, match=words):
        terrain.edit(brush, x, 0, **options)
    assert (terrain.edit_count, terrain.height_at(0, 0)) == (0, 1)
