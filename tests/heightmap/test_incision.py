import numpy as np
import pytest

import craton as ct

WAYS = [(dz, dx) for dz in (-1, 0, 1) for dx in (-1, 0, 1) if dz or dx]


def steepest_descent(heights, spacing):
    """Each sample's receiver, the metres to it and the area that drains through it."""
    rows, columns = heights.shape
    receivers, runs = {}, {}
    for z in range(1, rows - 1):
        for x in range(1, columns - 1):
            options = []
            for dz, dx in WAYS:
                run = np.hypot(dx * spacing[0], dz * spacing[1])
                drop = heights[z, x] - heights[z + dz, x + dx]
                options.append((drop / run, run, (z + dz, x + dx)))
            slope, runs[z, x], receivers[z, x] = max(options)
            assert slope > 0, "the ground has a pit"
    area = np.full(heights.shape, float(spacing[0] * spacing[1]))
    for sample in sorted(receivers, key=lambda sample: -heights[sample]):
        area[receivers[sample]] += area[sample]
    return receivers, runs, area


@pytest.mark.parametrize("seed", range(4))
def test_a_step_solves_the_implicit_equations(seed):
    spacing = (30, 45)
    noise = np.random.default_rng(seed).random((17, 23))
    before = (10 * np.arange(17)[:, None] + 9 * noise).astype(np.float32)
    receivers, runs, area = steepest_descent(before, spacing)
    matrix = np.eye(before.size)
    for sample, receiver in receivers.items():
        own, below = (np.ravel_multi_index(at, before.shape) for at in (sample, receiver))
        power = 0.2 * np.sqrt(area[sample]) / runs[sample]
        matrix[own, own] += power
        matrix[own, below] -= power
    after = ct.Heightmap(before, spacing=spacing).incise(years=2000, erodibility=1e-4).heights
    np.testing.assert_allclose(after.ravel(), np.linalg.solve(matrix, before.ravel()), atol=1e-3)


@pytest.mark.parametrize("roughness", [0.1, 1, 50])
def test_pitted_ground_drains_and_reaches_the_analytic_steady_state(roughness):
    start = np.pad(roughness * np.random.default_rng(1).random((30, 26)), 1)
    ground = ct.Heightmap(start, spacing=(100, 117))
    heights = ground.incise(400, years=1e5, erodibility=1e-4, uplift=1e-3).heights
    receivers, runs, area = steepest_descent(heights, (100, 117))
    for sample, receiver in receivers.items():
        slope = (heights[sample] - heights[receiver]) / runs[sample]
        assert slope == pytest.approx(1e-3 / 1e-4 / np.sqrt(area[sample]), rel=1e-3)


def test_streams_cut_no_lower_than_the_sea():
    before = np.tile(np.linspace(-50, 50, 12), (9, 1)).astype(np.float32)
    after = ct.Heightmap(before).incise(20, years=1e6, sea_level=0).heights
    np.testing.assert_array_equal(after[before <= 0], before[before <= 0])
    assert after[before > 0].min() >= 0
    assert after[4, 7] < 1
