import numpy as np
import pytest
from scipy import ndimage

import craton as ct
from craton import Biome
from support.common import assert_same_bits, configured
from support.worlds import odd_maps, real_ground, small_world

SEEDS = range(6)
WOODS = [Biome.BROADLEAF, Biome.CONIFER]


def slope_of(world):
    across, down = world.heightmap.spacing
    return np.hypot(*np.gradient(world.heightmap.heights.astype(float), down, across))


def share_of(world, *biomes):
    return np.isin(world.biomes, biomes).sum() / (world.biomes != Biome.SEA_BED).sum()


@pytest.mark.parametrize("seed", SEEDS)
def test_weights_add_up_and_agree_with_the_biomes(seed):
    world = small_world(seed, "biomes")
    assert (world.weights.sum(axis=2) == 255).all()
    heaviest = np.array(world.textures)[world.weights.argmax(axis=2)]
    for biome, texture in [
        (Biome.BEACH, "sand"),
        (Biome.MEADOW, "grass"),
        (Biome.BROADLEAF, "forest"),
        (Biome.CONIFER, "forest"),
        (Biome.ROCK, "rock"),
    ]:
        assert (heaviest[world.biomes == biome] == texture).mean() > 0.95


@pytest.mark.parametrize("seed", SEEDS)
def test_biomes_follow_height_slope_and_moisture(seed):
    world = small_world(seed, "biomes")
    biomes, heights, slope = world.biomes, world.heightmap.heights, slope_of(world)
    assert np.array_equal(biomes == Biome.SEA_BED, np.isin(world.water, [1, 2]))
    upwards = [Biome.BEACH, Biome.BROADLEAF, Biome.CONIFER, Biome.ALPINE]
    assert (np.diff([np.median(heights[biomes == biome]) for biome in upwards]) > 0).all()
    assert heights[biomes == Biome.BEACH].max() < 4
    assert heights[np.isin(biomes, WOODS)].max() < 1.3 * world.climate["tree_line"]
    assert np.median(slope[biomes == Biome.ROCK]) > 2 * np.median(slope[biomes == Biome.MEADOW])
    assert (slope[biomes == Biome.MARSH] < 0.09).all()
    assert (world.moisture[biomes == Biome.MARSH] > 150).all()
    moisture = {biome: world.moisture[biomes == biome].mean() for biome in np.unique(biomes)}
    assert moisture[Biome.HEATH] + 20 < moisture[Biome.MEADOW]


@pytest.mark.parametrize("seed", SEEDS)
def test_valleys_banks_and_shaded_slopes_are_moister(seed):
    world = small_world(seed, "biomes")
    heights, land = world.heightmap.heights, world.water == 0
    sunk = ndimage.gaussian_filter(heights, 6) - heights
    southward = np.gradient(heights, axis=0)
    mean = lambda where: world.moisture[where].mean()  # noqa: E731
    assert mean(land & (sunk > 4)) > mean(land & (sunk < -4)) + 20
    assert mean(land & (southward > 4)) > mean(land & (southward < -4)) + 15
    assert mean(world.water == 3) > mean(land) + 30


@pytest.mark.parametrize("share", [0, 0.2, 0.7, 1])
def test_the_forest_share_is_met(share):
    bare = small_world(1, "water")
    fertile = share_of(bare.add_biomes(forest_share=1), *WOODS)
    wooded = share_of(bare.add_biomes(forest_share=share), *WOODS)
    assert wooded / fertile == pytest.approx(share, abs=0.03)


def test_the_climate_moves_the_biomes():
    bare, usual = small_world(2, "water"), small_world(2, "biomes")
    assert share_of(bare.add_biomes(moisture=0.1), Biome.HEATH) > 2 * share_of(usual, Biome.HEATH)
    assert share_of(bare.add_biomes(moisture=0.9), Biome.MARSH) > share_of(usual, Biome.MARSH)
    cold = bare.add_biomes(snow_line=120)
    assert cold.climate["tree_line"] < cold.climate["snow_line"] == 120
    assert share_of(cold, Biome.SNOW) > 0.03
    assert bare.heightmap.heights[cold.biomes == Biome.SNOW].min() > 90
    assert_same_bits(bare.add_biomes(**usual.climate).weights, usual.weights)


def test_the_tree_line_is_no_contour():
    z, x = np.mgrid[-128:129, -128:129] * 8.0
    cone = 400 - 0.35 * np.hypot(x, z)
    world = ct.World.landform(ct.Heightmap(cone, spacing=8)).add_biomes(forest_share=1)
    border = ndimage.binary_dilation(world.biomes == Biome.ALPINE) & np.isin(world.biomes, WOODS)
    assert np.median(cone[border]) == pytest.approx(world.climate["tree_line"], abs=25)
    assert cone[border].std() > 8


@pytest.mark.parametrize("name", odd_maps())
def test_odd_ground_is_covered(name):
    ground, sea_level = odd_maps()[name]
    start = ct.World.landform(ground, sea_level=sea_level)
    for world in (start.add_biomes(), start.add_water().add_biomes()):
        assert (world.weights.sum(axis=2) == 255).all()
        assert world.biome_colors.min() > 30
        assert (world.biomes == Biome.SEA_BED).all() or name != "drowned"


def test_new_england_is_wooded_up_to_its_real_tree_line():
    world = ct.World.landform(real_ground()).add_biomes()
    assert 1300 < world.climate["tree_line"] < 1500
    assert 0.7 < share_of(world, *WOODS) < 0.85
    assert 0.001 < share_of(world, Biome.ALPINE) < 0.02


def test_threads_do_not_change_the_bits():
    bare = small_world(0, "water")
    with configured(threads=1):
        alone = bare.add_biomes()
    with configured(threads=3):
        assert_same_bits(bare.add_biomes().biome_colors, alone.biome_colors)


def test_bad_requests_are_named():
    bare = small_world(0, "water")
    with pytest.raises(ct.ArgumentError, match="forest_share"):
        bare.add_biomes(forest_share=2)
    for name in ("biomes", "climate"):
        with pytest.raises(ct.ArgumentError, match="without the biomes stage"):
            getattr(bare, name)
