"""Heightmaps from noise and fields: range, islands, erosion and the worker thread."""

import inspect
import queue
import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import craton as ct
from craton._field.field import NOISE
from support.common import (
    assert_golden,
    assert_same_bits,
    configured,
    digest,
    peak_memory_of,
    seeds,
)
from support.erosion import erode_in_numpy


def normalised(values):
    return (values - values.min()) / np.ptp(values)


def border_of(heights):
    return np.concatenate([heights[0], heights[-1], heights[:, 0], heights[:, -1]])


def test_noise_options_give_that_noise_stretched():
    options = {"type": "perlin", "seed": "hills", "fractal": "ridged", "frequency": 0.03}
    ground = ct.heightmap(50, 30, min=-20, max=80, step=(2, 3), spacing=(66, 93), **options)
    expected = normalised(ct.noise(**options).grid(50, 30, step=(2, 3))) * 100 - 20
    np.testing.assert_allclose(ground.heights, expected, atol=1e-4)
    assert ground.spacing == (66, 93)


def test_every_noise_option_is_a_keyword():
    assert set(NOISE.defaults) <= set(inspect.signature(ct.heightmap).parameters)


def test_a_heightmap_becomes_a_snapshot_and_comes_back():
    ramp = np.arange(5) + 100.0 * np.arange(3)[:, None]
    ground = ct.Heightmap(ramp, spacing=(2, 8))
    field = ground.to_field()
    ground.heights[:] = 0
    assert field(3, 4) == 51.5
    again = ct.heightmap(5, 3, field=field, step=(2, 8), max=204)
    np.testing.assert_allclose(again.heights, ramp, atol=1e-4)


@given(seeds, st.integers(3, 70), st.integers(3, 70), st.sampled_from([0, 9]))
def test_an_island_spans_its_range_with_its_border_at_the_bottom(seed, width, height, erosion):
    options = {"min": -3.1, "max": 300.7, "island": True, "erosion": erosion}
    heights = ct.heightmap(width, height, seed=seed, **options).heights
    assert (border_of(heights) == np.float32(-3.1)).all()
    assert (heights.min(), heights.max()) == (np.float32(-3.1), np.float32(300.7))


@pytest.mark.parametrize("size", [(128, 128), (200, 80)])
@pytest.mark.parametrize("seed", range(12))
def test_a_coast_is_neither_round_nor_square(seed, size):
    land = ct.heightmap(*size, seed=seed, fractal="fbm", island=True).heights > 0
    assert 0.2 < land.mean() < 0.7
    z, x = np.nonzero(land & ~ndimage.binary_erosion(land))
    x, z = 2 * x / (size[0] - 1) - 1, 2 * z / (size[1] - 1) - 1
    assert np.hypot(x, z).std() > 0.06
    assert np.maximum(abs(x), abs(z)).std() > 0.06


def test_the_seed_shapes_a_fields_coast():
    field = ct.noise(seed=5)
    first, second = (ct.heightmap(64, 64, field=field, seed=s, island=True) for s in (5, 6))
    assert ((first.heights > 0) != (second.heights > 0)).mean() > 0.05
    assert_same_bits(first.heights, ct.heightmap(64, 64, seed=5, island=True).heights)


@pytest.mark.parametrize("island", [False, True])
def test_ground_with_no_relief_is_all_min(island):
    ground = ct.heightmap(9, 7, field=ct.noise() * 0 + 4, min=2, max=5, island=island, erosion=3)
    assert (ground.heights == 2).all()


@pytest.mark.parametrize("size", [(1, 1), (2, 2), (1, 9), (9, 2)])
def test_an_island_that_is_all_border_is_all_min(size):
    assert (ct.heightmap(*size, island=True, erosion=2, min=1, max=2).heights == 1).all()


def test_the_smallest_island_has_land():
    for seed in range(300):
        assert ct.heightmap(3, 3, seed=seed, island=True).heights[1, 1] == 1


def test_erosion_works_on_the_normalised_heights():
    options = {"seed": 3, "frequency": 0.05}
    expected = erode_in_numpy(ct.heightmap(40, 70, **options).heights, 12, 0.02)
    found = ct.heightmap(40, 70, erosion=12, talus_share=0.02, max=500, spacing=30, **options)
    np.testing.assert_allclose(found.heights, 500 * normalised(expected), atol=1e-3)


def test_erosion_holds_an_islands_border():
    options = {"seed": 3, "island": True}
    expected = erode_in_numpy(ct.heightmap(30, 20, **options).heights, 40, 0.01, pin_border=True)
    found = ct.heightmap(30, 20, erosion=40, **options)
    np.testing.assert_allclose(found.heights, normalised(expected), atol=1e-5)


def test_generating_needs_no_second_copy():
    with configured(threads=4):
        peak = peak_memory_of(lambda: ct.heightmap(2048, 2048, island=True, erosion=1))
    assert peak < 1.25 * 4 * 2048**2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"field": ct.noise(), "type": "simplex"}, "not both: got field and type"),
        ({"field": np.zeros((4, 4))}, "field must be a Field"),
        ({"min": 2}, "min must not be above max"),
        ({"max": np.nan}, "max"),
        ({"step": 0}, "step"),
        ({"octaves": 400}, "octaves"),
        ({"erosion": -1}, "erosion"),
        ({"iland": True}, "did you mean 'island'"),
    ],
)
def test_bad_options_are_named(options, words):
    with pytest.raises(ct.ArgumentError, match=words):
        ct.heightmap(8, 8, **options)


def test_sizes_past_the_limit_are_refused():
    with pytest.raises(ct.LimitError, match="past the limit"):
        ct.heightmap(100_000, 100_000)


def test_a_worker_gives_the_same_ground_and_calls_back():
    done = queue.Queue()
    options = {"island": True, "erosion": 5}
    future = ct.heightmap_async(90, 60, seed=ct.Random(4), callback=done.put, **options)
    assert done.get(timeout=30) is future
    expected = ct.heightmap(90, 60, seed=ct.Random(4), **options)
    assert_same_bits(future.result().heights, expected.heights)


def test_errors_reach_the_future():
    assert isinstance(ct.heightmap_async(8, 8, octaves=0).exception(30), ct.ArgumentError)


def test_progress_follows_the_worker_and_can_stop_it():
    threads, carry_on = set(), threading.Event()

    def report(stage, _):
        threads.add(threading.get_ident())
        return carry_on.wait(30) and stage != "eroding"

    with configured(progress_interval=0, threads=1):
        with ct.progress(report):
            future = ct.heightmap_async(64, 64, erosion=5)
        assert not future.done()
        carry_on.set()
        assert isinstance(future.exception(30), ct.CancelledError)
    assert threading.get_ident() not in threads


def test_golden_island():
    options = {"seed": "isle", "fractal": "fbm", "island": True, "max": 300, "erosion": 20}
    assert_golden(lambda: digest(ct.heightmap(257, 190, **options).heights), "acee264e6cec76d8")
