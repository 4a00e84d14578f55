"""The point set, and scattering on level ground and on heightmaps."""

import pickle
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

import craton as ct
from support.common import assert_golden, assert_same_bits, digest, peak_memory_of, seeds

places = st.sampled_from([0, -37.3, 1e9, -1e9])
spacings = st.sampled_from([0.05, 0.7, 1, 12.5])


def square(side, at=0):
    return at, at, at + side, at + side


def flat(found):
    return found.positions[:, ::2]


def hill(samples=40):
    heights = 30 * ct.noise(seed=2, frequency=0.06).grid(samples + 7, samples)
    return ct.Heightmap(heights, spacing=(3, 4))


@settings(max_examples=30)
@given(seeds, spacings, places, st.lists(st.floats(0, 1), max_size=4))
def test_an_area_gives_the_same_points_however_it_is_cut(seed, spacing, at, cuts):
    edges = [at + share * 110 * spacing for share in sorted([0, 1, *cuts])]
    whole = ct.scatter(None, spacing, (edges[0], edges[0], edges[-1], edges[-1]), seed=seed)
    parts = [
        ct.scatter(None, spacing, (x[0], z[0], x[1], z[1]), seed=seed)
        for x, z in product(pairwise(edges), repeat=2)
    ]
    order, mine = np.argsort(whole.ids), np.argsort(np.concatenate([p.ids for p in parts]))
    for pick in (
        lambda found: found.ids,
        lambda found: found.positions,
        lambda found: found.instances["rotation"],
        lambda found: found.instances["scale"],
    ):
        assert_same_bits(np.concatenate([pick(part) for part in parts])[mine], pick(whole)[order])


def test_thousands_of_thin_strips_agree_with_the_whole():
    """Their long borders meet the rare chains of darts that need a wider window."""
    whole = ct.scatter(None, 1, (0, 0, 1000, 300))
    strips = [ct.scatter(None, 1, (x / 2, 0, x / 2 + 0.5, 300)).ids for x in range(2000)]
    assert_same_bits(np.sort(np.concatenate(strips)), np.sort(whole.ids))


def test_a_point_on_a_border_belongs_to_one_side():
    whole = ct.scatter(None, 1, square(10))
    x = whole.positions[7, 0]
    assert whole.ids[7] in ct.scatter(None, 1, (x, 0, 10, 10)).ids
    assert whole.ids[7] not in ct.scatter(None, 1, (0, 0, x, 10)).ids


@settings(max_examples=20)
@given(seeds, spacings, places)
def test_the_spacing_holds_across_borders_and_leaves_no_room(seed, spacing, at):
    side = 40 * spacing
    areas = [(x, z, x + side, z + side) for x, z in product((at - side, at), repeat=2)]
    points = np.concatenate([flat(ct.scatter(None, spacing, a, seed=seed)) for a in areas])
    tree = KDTree((points - at) / spacing)
    assert tree.query(tree.data, k=2)[0][:, 1].min() >= 1
    # Throwing darts for ever ends at 0.697 points a square spacing.
    assert 0.645 < len(points) / 80**2 < 0.70
    gaps, _ = tree.query(np.random.default_rng(0).uniform(-38, 38, (20_000, 2)))
    assert (gaps > 1).mean() < 0.001
    assert gaps.max() < 1.15


@pytest.mark.parametrize("at", [0, 1e9])
def test_the_spectrum_is_blue_with_no_grid_and_no_direction(at):
    points = flat(ct.scatter(None, 1, square(128, at), seed=5)) - at
    counts, _, _ = np.histogram2d(*points.T, bins=1024, range=[(0, 128)] * 2)
    power = np.abs(np.fft.fft2(counts - counts.mean())) ** 2 / len(points)
    fx, fz = np.meshgrid(*[np.fft.fftfreq(1024, 1 / 8)] * 2)
    frequency = np.hypot(fx, fz)
    assert power[frequency < 0.3].mean() < 0.12, "white noise has 1"
    assert power.max() < 35, "a lattice has peaks in the thousands"
    ring = (frequency > 0.8) & (frequency < 1.6)
    sector = (np.arctan2(fz, fx)[ring] % np.pi / np.pi * 8 + 0.5).astype(int) % 8
    means = np.bincount(sector, power[ring]) / np.bincount(sector)
    assert np.ptp(means) < 0.12 * means.mean()


def test_seeds_differ():
    a, b = (flat(ct.scatter(None, 1, square(30), seed=seed)) for seed in (1, 2))
    assert KDTree(a).query(b)[0].mean() > 0.3


@given(seeds, st.floats(0, 1), st.floats(0, 1))
def test_lowering_the_density_only_removes_points(seed, share, factor):
    field = ct.noise(seed=3, frequency=0.1) + share
    for high, low in (share, share * factor), (field, field * factor):
        more, fewer = (ct.scatter(None, 1, square(25), seed=seed, density=d) for d in (high, low))
        assert_same_bits(more.instances[np.isin(more.ids, fewer.ids)], fewer.instances)


def test_the_density_is_the_share_kept():
    full = ct.scatter(None, 1, square(200))
    assert len(ct.scatter(None, 1, square(200), density=0.3)) / len(full) == pytest.approx(
        0.3, abs=0.01
    )
    ramp = ct.scatter(None, 1, square(200), density=ct.coordinate("x") / 100 - 0.5)
    kept, every = (np.histogram(s.positions[:, 0], 4, (0, 200))[0] for s in (ramp, full))
    np.testing.assert_allclose(kept / every, [0, 0.25, 0.75, 1], atol=0.02)
    assert kept[0] == 0


def test_instances_are_turned_and_scaled_within_their_ranges():
    found = ct.scatter(None, 1, square(60, 1e9), turn=0.5, scale=(2, 3), sink=0.25)
    scales = found.instances["scale"]
    turns = Rotation.from_quat(found.instances["rotation"]).as_rotvec()
    assert found.instances.dtype == ct.instances([]).dtype
    assert not turns[:, ::2].any()
    quartiles = [0, 0.25, 0.5, 0.75, 1]
    np.testing.assert_allclose(np.quantile(turns[:, 1], quartiles) + 0.5, quartiles, atol=0.04)
    np.testing.assert_allclose(np.quantile(scales, quartiles) - 2, quartiles, atol=0.04)
    assert abs(np.corrcoef(turns[:, 1], scales[:, 0])[0, 1]) < 0.08
    sunk = found.positions - found.origin - scales * (0, 0.25, 0)
    np.testing.assert_allclose(found.instances["position"], sunk, atol=1e-5)


@pytest.mark.parametrize("diagonal", ["northeast", "northwest"])
def test_instances_stand_on_a_heightmaps_triangles_and_lean_with_them(diagonal):
    ground = hill()
    mesh = ground.to_mesh(diagonal=diagonal)
    found = ct.scatter(ground, 3, diagonal=diagonal, lean=1)
    assert len(found) > 1500
    hits = mesh.raycast(found.instances["position"] + (0, 10, 0), (0, -1, 0))
    np.testing.assert_allclose(hits.distance, 10, atol=1e-3)
    a, b, c = mesh.positions[mesh.indices[hits.triangle]].transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    ups = Rotation.from_quat(found.instances["rotation"]).apply([0, 1, 0])
    np.testing.assert_allclose(ups, normals, atol=1e-4)
    np.testing.assert_allclose(np.linalg.norm(found.instances["rotation"], axis=1), 1, atol=1e-6)

    half = ct.scatter(ground, 3, diagonal=diagonal, lean=0.5).instances["rotation"]
    tilts = np.arccos(Rotation.from_quat(half).apply([0, 1, 0])[:, 1])
    np.testing.assert_allclose(tilts, np.arccos(normals[:, 1]) / 2, atol=1e-3)


def test_limits_remove_just_the_points_outside_them():
    every = ct.scatter(hill(), 2, lean=1)
    heights = every.positions[:, 1]
    slopes = np.arccos(Rotation.from_quat(every.instances["rotation"]).apply([0, 1, 0])[:, 1])
    for limit, wanted in (
        ({"min_height": 3}, heights >= 3),
        ({"max_height": -2}, heights <= -2),
        ({"min_slope": 0.7}, slopes >= 0.7),
        ({"max_slope": 0.5}, slopes <= 0.5),
    ):
        assert 0 < wanted.sum() < len(every)
        assert_same_bits(ct.scatter(hill(), 2, **limit).ids, every.ids[wanted])


def test_a_mask_is_stretched_over_a_heightmap_and_an_area_is_clipped_to_it():
    ground = ct.Heightmap(np.zeros((11, 21)), spacing=10)
    mask = np.ones((5, 5), bool)
    mask[:2, 3:] = False
    every, masked = ct.scatter(ground, 2), ct.scatter(ground, 2, mask=mask)
    x, z = flat(every).T
    is_kept = np.isin(every.ids, masked.ids)
    assert not is_kept[(x > 50) & (z < -25)].any()
    assert is_kept[(x < 0) | (z > 0)].all()
    east = ct.scatter(ground, 2, (0, -np.inf, 1e6, np.inf))
    assert set(east.ids) == set(every.ids[x >= 0])
    assert len(ct.scatter(ground, 2, square(10, 500))) == 0


def test_a_scatter_goes_into_a_scene_and_a_pickle():
    found = ct.scatter(None, 5, square(50, 1000))
    scene = ct.Scene()
    scene.add(ct.prefabs.rock(), position=found.origin, instances=found.instances)
    assert scene.triangle_count == 20 * len(found)
    np.testing.assert_allclose(scene.bounds[:, 0], (1000, 1050), atol=3)
    assert b"craton._" not in pickle.dumps(found)
    assert_same_bits(pickle.loads(pickle.dumps(found)).instances, found.instances)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((None, 0, square(9)), {}, "spacing must be 0.001 to"),
        ((None, np.nan, square(9)), {}, "spacing must be"),
        ((None, 0.01, square(1e6)), {}, "too many points"),
        ((None, 1, (0, 0, 1e9, 0)), {}, "too many points"),
        ((None, 0.01, square(1, 1e12)), {}, "can be kept only out to"),
        ((None, 1, (0, 0, np.inf, 1)), {}, "area reaches infinity"),
        ((None, 1, (0, 0, np.nan, 1)), {}, "least x and z"),
        ((None, 1, (5, 0, 0, 5)), {}, "least x and z"),
        ((None, 1, (0, 5)), {}, "area must be"),
        ((None, 1), {}, "area must be"),
        ((ct.noise(), 1, square(9)), {}, "ground must be"),
        ((None, 1, square(9)), {"density": 2}, "density must be 0 to 1"),
        ((None, 1, square(9)), {"max_slope": 30}, "max_slope must be"),
        ((None, 1, square(9)), {"scale": (2, 1)}, "first scale must not be above"),
        ((None, 1, square(9)), {"min_height": 2, "max_height": 1}, "must not be above max_height"),
        ((None, 1, square(9)), {"mask": [[1]]}, "for a Heightmap"),
        ((hill(), 1), {"lod": 1}, "lod is for"),
        ((hill(), 1), {"mask": [1, 0]}, "mask: "),
        ((ct.Heightmap([[1, 2]]), 1), {}, "2 x 2 samples"),
    ],
)
def test_bad_input_fails_before_any_work(arguments, options, message):
    def attempt():
        with pytest.raises(ct.CratonError, match=message):
            ct.scatter(*arguments, **options)

    assert peak_memory_of(attempt) < 100_000


def test_golden_scatter():
    def make():
        far = ct.scatter(None, 1.5, square(300, -1e9), seed="woods", density=ct.noise() + 0.5)
        near = ct.scatter(hill(), 2, max_slope=0.8, lean=0.5, sink=0.1)
        return digest(far.instances, far.positions, far.ids, near.instances)

    assert_golden(make, "d7a51f770ac3bfc9")


def test_a_mask_in_a_pictures_samples_runs_from_black_to_white():
    ground, grey = ct.heightmap(65, 65), np.tile([0, 51, 102, 255], (4, 1))
    expected = ct.scatter(ground, 1, mask=grey / 255).ids
    for mask in np.uint8(grey), np.uint16(257 * grey), Image.fromarray(np.uint8(grey)):
        np.testing.assert_array_equal(ct.scatter(ground, 1, mask=mask).ids, expected)
    flags = ct.scatter(ground, 1, mask=np.uint8(grey > 60))
    np.testing.assert_array_equal(flags.ids, ct.scatter(ground, 1, mask=grey > 60).ids)
