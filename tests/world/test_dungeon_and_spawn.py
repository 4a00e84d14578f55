"""The dungeon's entrance and level, and the spawn point."""

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial import KDTree

import craton as ct
from support.worlds import quiet_world, small_world

seeds = pytest.mark.parametrize("seed", range(5))


def plain(sea_level=None):
    return ct.World.landform(ct.Heightmap(np.ones((33, 33)), spacing=20), sea_level=sea_level)


def assert_clear(world, position, radius):
    x, y, z = position
    assert y == pytest.approx(world.height_at(x, z), abs=1e-3)
    assert y > 0
    lines = [line.points for line in (*world.roads, *world.rivers)]
    things = np.concatenate([world.plants["position"], world.plots["position"], *lines])
    assert KDTree(things[:, ::2]).query((x, z))[0] > radius
    east, south = world.height_at([x + 1, x], [z, z + 1]) - y
    assert np.hypot(east, south) < 0.5


@seeds
def test_the_entrance_stands_on_open_ground_away_from_villages(seed):
    world = small_world(seed)
    assert_clear(world, world.entrance.position, 7)
    for village in world.villages:
        away = np.subtract(village.position, world.entrance.position)[::2]
        assert np.linalg.norm(away) > village.radius + 29


@seeds
@pytest.mark.parametrize("kind", ["rooms", "cave"])
def test_the_level_is_under_the_ground_with_its_start_under_the_entrance(seed, kind):
    world = small_world(seed, "water").add_dungeon(kind, size=(40, 30), depth=5)
    assert world.dungeon.tiles.shape == (30, 40)
    assert ndimage.label(world.dungeon.tiles != ct.Tile.WALL)[1] == 1
    level = world.scene.find("dungeon/level")
    start = np.add(level.position, level.find("start").position)
    assert start[::2] == pytest.approx(world.entrance.position[::2], abs=1e-3)
    corners = np.concatenate([node.mesh.positions for node in level.children if node.mesh])
    x, y, z = (corners + level.position).T
    assert (y < world.height_at(x, z) - 4.9).all()
    assert level.find("walls").colliders
    assert world.scene.find("dungeon/entrance").colliders
    assert world.scene.find("dungeon/entrance/threshold") is not None


def test_an_entrance_can_be_pinned():
    assert plain().add_dungeon(position=(40, -60)).entrance.position == (40, 1, -60)
    with pytest.raises(ct.ArgumentError, match="off the map"):
        plain().add_dungeon(position=(400, 0))


def test_drowned_land_warns():
    with pytest.warns(ct.CratonWarning, match="no dungeon"):
        world = plain(sea_level=5).add_dungeon()
    assert (world.dungeon, world.entrance) == (None, None)
    with pytest.warns(ct.CratonWarning, match="no open, dry"):
        world.add_spawn()
    with pytest.warns(ct.CratonWarning, match="in water"):
        world.add_spawn((0, 0))


@seeds
def test_the_spawn_is_clear_and_faces_into_the_largest_village(seed):
    world = small_world(seed)
    position, yaw = world.spawn
    assert_clear(world, position, 1.5)
    village = max(world.villages, key=lambda village: village.houses)
    way = np.subtract(village.position, position)[::2]
    assert np.linalg.norm(way) < village.radius + 50
    assert way / np.linalg.norm(way) == pytest.approx([np.sin(yaw), np.cos(yaw)], abs=1e-4)


def test_a_spawn_can_be_pinned():
    world = plain().add_spawn((30, -20), yaw=2)
    assert world.spawn == ((30, 1, -20), 2)
    assert world.scene.find("spawn").position == (30, 1, -20)


def land_of(world, place):
    """The number of the island that a place is on."""
    lands, _ = ndimage.label(np.isin(world.water, (0, 3)))
    middle = (np.array(lands.shape) - 1) / 2
    cell = np.divide(place.position[::-2], world.heightmap.spacing[::-1]) + middle
    row, column = cell.astype(int)
    (land,) = set(lands[row : row + 2, column : column + 2].ravel()) - {0}
    return land


@pytest.mark.parametrize(
    ("seed", "resolution", "villages"),
    [(3, 257, {}), (0, 129, {}), (2, 129, False), (6, 129, {}), (9, 129, False), (11, 65, {})],
)
def test_the_dungeon_is_on_the_island_of_the_player(seed, resolution, villages):
    land = ct.presets.archipelago(seed)
    world = quiet_world(
        seed, land, resolution=resolution, sea_level=0, villages=villages, forests=False
    )
    assert land_of(world, world.entrance) == land_of(world, world.spawn)
    assert world.after("dungeon").entrance == world.entrance


def two_lands(barrier, seed):
    """West and east of a strait or a cliff. The east is higher, which an entrance prefers."""
    x = np.tile(np.arange(-64, 65) * 10.0, (65, 1))
    heights = np.where(x < 150, 3.0, 60.0)
    if barrier == "strait":
        heights = np.where(abs(x - 150) < 40, -5, np.where(x < 150, 3, 3 + (x - 190) / 10))
    return ct.World.landform(ct.Heightmap(heights, spacing=10), seed=seed, sea_level=0)


@pytest.mark.parametrize("barrier", ["strait", "cliff"])
@pytest.mark.parametrize("seed", range(3))
def test_whichever_is_not_pinned_comes_to_the_other(barrier, seed):
    land = two_lands(barrier, seed)
    free = land.add_dungeon().add_spawn()
    assert free.spawn.position[0] == 0
    assert free.entrance.position[0] < 150

    moved = land.add_dungeon().add_spawn((400, 0))
    assert moved.entrance.position[0] > 150
    assert moved.after("dungeon").entrance == free.entrance
    level = moved.scene.find("dungeon/level")
    start = np.add(level.position, level.find("start").position)
    assert start[::2] == pytest.approx(moved.entrance.position[::2], abs=1e-3)

    pinned = land.add_dungeon(position=(400, 0))
    assert pinned.add_spawn().spawn.position[0] > 150
    with pytest.warns(ct.CratonWarning, match="water or cliffs part"):
        assert pinned.add_spawn((-300, 0)).entrance == pinned.entrance


def test_the_player_starts_at_the_largest_village_on_the_land_of_a_pinned_dungeon():
    land = two_lands("cliff", 0).add_villages(count=2, at=[(-300, 0), (400, 150)], houses=(5, 12))
    x, _, z = land.add_dungeon(position=(400, -200)).add_spawn().spawn.position
    assert np.hypot(x - 400, z - 150) < land.villages[1].radius + 20
