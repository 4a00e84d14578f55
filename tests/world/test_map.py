import numpy as np
import pytest

import craton as ct
from support.worlds import odd_maps, small_world

SIZE = 1024


def colors_at(picture, positions):
    columns, rows = (
        ((np.array(positions)[:, ::2] / 3072 + 0.5) * SIZE).astype(int).clip(0, SIZE - 1).T
    )
    return np.asarray(picture).astype(int)[rows, columns].T


@pytest.mark.parametrize("seed", [0, 1])
def test_each_thing_is_drawn_where_it_is(seed):
    world = small_world(seed)
    picture = world.preview(SIZE, marks=False)
    wet = [(-1500, 0, -1500), *(lake.position for lake in world.lakes)]
    red, _, blue = colors_at(picture, wet)
    assert (blue > red + 25).all()
    red, _, blue = colors_at(picture, np.concatenate([river.points for river in world.rivers]))
    assert (blue > red).mean() > 0.9
    red, _, blue = colors_at(picture, np.concatenate([road.points for road in world.roads]))
    assert ((red > 180) & (red > blue)).mean() > 0.9
    red, green, _ = colors_at(picture, world.plots["position"][world.plots["kind"] == 0])
    assert (red > green + 30).all()
    red, green, blue = colors_at(
        picture, world.plants["position"][world.species <= ct.Species.PINE]
    )
    assert ((green > red) & (green > blue)).mean() > 0.97


def test_marks_cover_little_and_need_their_stages():
    def marked(world):
        return (np.asarray(world.preview(512)) != np.asarray(world.preview(512, marks=False))).any(
            axis=2
        )

    assert 60 < marked(small_world(0)).sum() < 200
    assert not marked(small_world(0, "forests")).any()


def test_light_comes_from_the_north_west():
    z, x = np.mgrid[-32:33, -32:33]
    world = ct.World.landform(ct.Heightmap(-0.5 * np.hypot(x, z)))
    lit = np.asarray(world.preview(64).convert("L"), float)
    assert lit[16, 16] > lit[47, 47] + 40
    flat = np.asarray(world.preview(64, exaggeration=0).convert("L"), float)
    assert flat[16, 16] == flat[47, 47]


@pytest.mark.parametrize("name", odd_maps())
def test_pixels_are_square_on_any_ground(name):
    ground, sea_level = odd_maps()[name]
    world = ct.World.landform(ground, sea_level=sea_level).add_water().add_forests(max_count=500)
    sides = (np.array(ground.heights.shape[::-1]) - 1) * ground.spacing
    assert world.preview(96).size == tuple(np.rint(96 * sides / sides.max()))
    assert world.preview(1).size == (1, 1)


def test_a_size_of_nothing_is_refused():
    with pytest.raises(ct.ArgumentError, match="size"):
        small_world(0, "landform").preview(0)
