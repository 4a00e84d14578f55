"""A streamer's memory, its thread, and what failures leave of it."""

import gc
import os
import signal
from pathlib import Path

import pytest

import craton as ct
from support.common import allocation_count, assert_same_bits, configured, memory_used
from support.streaming import (
    apply_changes,
    assert_watertight,
    bits_of,
    disc,
    is_idle,
    keys_of,
    middle_of,
    rough_terrain,
    settle,
)


def walk_east(streamer, start, stop, budget=None):
    for x in range(start, stop):
        settle(streamer, *middle_of(x, 0), budget)


def all_bits(streamer):
    return {key: bits_of(chunk) for key, chunk in streamer.chunks.items()}


@pytest.mark.parametrize("background", [False, True])
@pytest.mark.parametrize("budget", [3, None])
def test_steady_walking_allocates_nothing(background, budget):
    streamer = rough_terrain().streamer(5, lod_distances=(1, 3), background=background)
    walk_east(streamer, 0, 20, budget)
    before = allocation_count()
    walk_east(streamer, 20, 60, budget)
    assert allocation_count() == before


def test_a_held_slice_or_chunk_survives_the_pool():
    streamer = rough_terrain().streamer(2)
    streamer.update(0, 0)
    heights, chunk = streamer.chunks[0, 0].mesh.positions[3:20, 1], streamer.chunks[1, 0]
    expected_heights, expected_bits = heights.copy(), bits_of(chunk)
    walk_east(streamer, 0, 30)
    del streamer
    assert_same_bits(heights, expected_heights)
    assert (chunk.key, bits_of(chunk)) == ((1, 0), expected_bits)


def test_a_walk_through_100_000_chunks_holds_memory_flat_and_comes_back_the_same():
    streamer = rough_terrain(resolution=2).streamer(8, lod_distances=(2,), shape="square")
    streamer.update(0, 0)
    first = all_bits(streamer)
    visited, used = set(), []
    gc.collect()
    for x in range(0, 6000, 2):
        visited.update(keys_of(streamer.update(*middle_of(x, 0)).added))
        used.append(memory_used())
    assert len(visited) > 100_000
    assert max(used[50:]) <= used[49]
    streamer.update(0, 0)
    assert all_bits(streamer) == first


def test_a_first_load_is_the_same_on_any_number_of_threads():
    found = []
    for threads in (1, 4):
        with configured(threads=threads):
            streamer = rough_terrain(resolution=64).streamer(6, lod_distances=(5,))
            streamer.update(0, 0)
            found.append(all_bits(streamer))
    assert found[0] == found[1]


def test_the_background_builds_the_same_chunks_an_update_later():
    terrain = rough_terrain()
    now, later = (terrain.streamer(4, lod_distances=(1, 2), background=b) for b in (False, True))
    assert later.update(0, 0, budget=5) == ([], [], [], 49)
    for _ in range(10):
        later.wait()
        expected, found = now.update(0, 0, budget=5), later.update(0, 0, budget=5)
        assert (keys_of(found.added), found.pending) == (keys_of(expected.added), expected.pending)
        assert all_bits(later) == all_bits(now)


def test_the_background_never_shows_ground_that_the_player_has_left():
    streamer = rough_terrain().streamer(2, background=True)
    streamer.update(0, 0)
    streamer.wait()
    assert streamer.update(1e9, 0) == ([], [], [], 13)


def test_an_edit_reaches_chunks_that_the_background_has_already_built():
    terrain = rough_terrain()
    streamer = terrain.streamer(1, background=True)
    streamer.update(0, 0)
    streamer.wait()
    terrain.edit("raise", 0, 0, radius=5, amount=3)
    streamer.update(0, 0)
    assert all_bits(streamer) == {key: bits_of(terrain.chunk(*key)) for key in disc(1)}


@pytest.mark.skipif(not Path("/proc/self/task").is_dir(), reason="it counts threads in /proc")
def test_releasing_a_busy_streamer_stops_its_thread_and_frees_its_memory():
    gc.collect()
    threads, used = set(Path("/proc/self/task").iterdir()), memory_used()
    for _ in range(20):
        rough_terrain(resolution=128).streamer(background=True).update(0, 0)
    gc.collect()
    assert memory_used() == used
    # The system may list the thread that was joined last for a moment longer.
    assert len(set(Path("/proc/self/task").iterdir()) - threads) <= 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.unsanitized
def test_the_background_carries_on_in_a_forked_child():
    terrain = rough_terrain(resolution=32)
    streamer = terrain.streamer(4, lod_distances=(1, 2), background=True)
    for x in range(0, 60, 3):
        terrain.edit("raise", *middle_of(x, 0), radius=30, amount=1)
        streamer.update(*middle_of(x, 0))
        child = os.fork()
        if child == 0:
            is_loaded = False
            try:
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                signal.alarm(20)
                terrain.edit("raise", *middle_of(x, 0), radius=30, amount=1)
                settle(streamer, *middle_of(x, 0))
                is_loaded = streamer.chunks.keys() >= disc(4, x, 0)
                del streamer
            finally:
                os._exit(0 if is_loaded else 1)
        assert os.waitpid(child, 0)[1] == 0
    settle(streamer, 0, 0)
    assert_watertight(streamer.chunks)


@pytest.mark.parametrize("background", [False, True])
def test_an_update_that_runs_out_of_memory_loses_no_change(background):
    streamer = rough_terrain().streamer(3, lod_distances=(1,), background=background)
    settle(streamer, 0, 0)
    shown = streamer.chunks

    def follow():
        pending = True
        while pending:
            changes = streamer.update(*middle_of(5, 0))
            apply_changes(shown, changes)
            pending = changes.pending
            streamer.wait()

    gc.collect()
    with configured(memory_limit=memory_used() + 3000), pytest.raises(MemoryError, match="limit"):
        follow()
    assert shown == streamer.chunks
    follow()
    assert shown == streamer.chunks
    assert shown.keys() == (disc(3) & disc(5, 5, 0)) | disc(3, 5, 0)
    assert_watertight(shown)


def test_a_cancelled_update_changes_nothing():
    terrain = rough_terrain()
    streamer, twin = terrain.streamer(3), terrain.streamer(3)
    for each in streamer, twin:
        each.update(0, 0)
    terrain.edit("raise", *middle_of(2, 0), radius=3, amount=1)
    height = streamer.height_at(*middle_of(2, 0))
    halfway = ct.progress(lambda _, fraction: fraction < 0.5)
    with configured(progress_interval=0), halfway, pytest.raises(ct.CancelledError):
        streamer.update(*middle_of(4, 0))
    assert streamer.height_at(*middle_of(2, 0)) == height
    assert repr(streamer.update(*middle_of(4, 0))) == repr(twin.update(*middle_of(4, 0)))
    assert all_bits(streamer) == all_bits(twin)


def test_changes_that_ctrl_c_cut_off_come_with_the_next_update(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    streamer = rough_terrain().streamer(1)
    with monkeypatch.context() as patch:
        patch.setattr(ct.Chunk, "_share", interrupt)
        with pytest.raises(KeyboardInterrupt):
            streamer.update(0, 0)
    assert set(keys_of(streamer.update(0, 0).added)) == disc(1)
    assert is_idle(streamer.update(0, 0))


def test_an_update_from_inside_an_update_is_refused():
    streamer = rough_terrain().streamer(1)
    meddling = ct.progress(lambda *_: streamer.update(99, 0))
    with (
        configured(progress_interval=0),
        meddling,
        pytest.raises(ValueError, match="its own update"),
    ):
        streamer.update(0, 0)
    assert len(streamer.update(0, 0).added) == 5
