"""A field as a lazy array."""

import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.chunks import crags, steps
from support.common import assert_same_bits

sides = st.integers(1, 40)
starts = st.integers(-(10**10), 10**10)
blocks = st.integers(7, 50)


@given(sides, sides, st.tuples(starts, starts), st.tuples(steps, steps), blocks, blocks)
def test_it_is_the_grid(width, height, start, step, rows, columns):
    grid = crags().grid(width, height, start=start, step=step)
    array = crags().to_dask(width, height, start=start, step=step, chunks=(rows, columns))
    assert array.chunksize == (min(rows, height), min(columns, width))
    assert_same_bits(array.compute(), grid)
    assert array[-1].compute().tolist() == grid[-1].tolist()
    assert array[height // 2 :, ::-2].compute().tolist() == grid[height // 2 :, ::-2].tolist()


def test_a_billion_a_side_reads_only_the_blocks_in_a_slice(monkeypatch):
    land, far = ct.noise(), 400_000 * 2048
    array = land.to_dask(10**9, 10**9, start=(-5, 0), step=0.1)
    expected = land.grid(20, 10, start=(far - 15, far), step=0.1)
    reads, grid = [], ct.Field.grid
    monkeypatch.setattr(ct.Field, "grid", lambda *a, **k: reads.append(k) or grid(*a, **k))
    assert (array.shape, array.dtype) == ((10**9, 10**9), np.float32)
    assert_same_bits(array[far : far + 10, far - 10 : far + 10].compute(), expected)
    assert len(reads) == 2


def test_only_equal_arrays_share_a_name():
    def name(seed=0, **options):
        return ct.noise(seed=seed).to_dask(9, 9, **options).name

    assert len({name(), name(), name(1), name(start=1), name(step=2), name(chunks=3)}) == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"width": 0}, "width must be at least 1"),
        ({"chunks": 0}, "chunks must be at least 1"),
        ({"chunks": "auto"}, "chunks must be a whole number"),
        ({"width": 10**12}, "raise chunks"),
        ({"width": 10**5, "height": 10**5, "chunks": 10**5}, "limit"),
        ({"width": 10**9, "step": 1e7}, "limit"),
        ({"step": float("nan")}, "step"),
    ],
)
def test_a_bad_array_is_refused_when_it_is_made(options, message):
    with pytest.raises(ct.CratonError, match=message):
        ct.noise().to_dask(**{"width": 4, "height": 4} | options)


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "dask.array", None)
    with pytest.raises(ct.MissingExtraError, match=r'pip install "craton\[dask\]"'):
        ct.noise().to_dask(4, 4)
