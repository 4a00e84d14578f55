import numpy as np
import pytest

import craton as ct
from support.chunks import crags
from support.common import assert_same_bits

X = ct.coordinate("x")


def weights_along_x(field, *layers):
    """A row for each metre of x from 0 to 64."""
    return ct.Terrain(field, layers=layers).chunk(0, 0).weights[:65]


def test_plain_ground_has_no_paint():
    chunk = ct.Terrain(crags()).chunk(0, 0)
    assert chunk.mesh.colors is None
    assert chunk.weights is None


def test_height_bands_fade_across_their_limits():
    weights = weights_along_x(X, ct.Layer(), ct.Layer(min_height=10, max_height=30, height_blend=8))
    found = weights[[0, 6, 8, 10, 14, 26, 30, 34], 1]
    assert found.tolist() == [0, 0, 0.15625, 0.5, 1, 1, 0.5, 0]


def test_slope_bands_are_in_radians():
    steep = ct.Layer(min_slope=np.arctan(0.61), slope_blend=0)
    assert weights_along_x(0.01 * X * X, ct.Layer(), steep)[:, 1].tolist() == [0] * 31 + [1] * 34


def test_a_least_slope_of_zero_covers_level_ground():
    assert (weights_along_x(ct.constant(0), ct.Layer(), ct.Layer(min_slope=0))[:, 1] == 1).all()


def test_masks_are_clamped_and_later_layers_lie_on_top():
    weights = weights_along_x(X, ct.Layer(), ct.Layer(mask=(X - 16) / 32), ct.Layer(mask=0.25))
    cover = np.clip((np.arange(65) - 16) / 32, 0, 1)
    expected = np.stack([0.75 * (1 - cover), 0.75 * cover, np.full(65, 0.25)], axis=1)
    np.testing.assert_allclose(weights, expected, atol=1e-7)


def test_the_first_layer_fills_gaps_but_does_not_show_between_bands_that_meet():
    bands = [(None, 5), (20, 40), (40, None)]
    weights = weights_along_x(X, *(ct.Layer(min_height=a, max_height=b) for a, b in bands))
    assert weights[12].tolist() == [1, 0, 0]
    assert weights[38:43, 0].max() < 1e-4


def test_weights_sum_to_one_and_blend_the_colors():
    layers = [
        ct.Layer(color, min_height=9 * i - 30) for i, color in enumerate([0xFF0000, 0xFF] * 8)
    ]
    chunk = ct.Terrain(crags(), layers=layers, skirt=1).chunk(0, 0)
    weights, colors = chunk.weights, chunk.mesh.colors
    assert weights.shape == (chunk.mesh.vertex_count, 16)
    assert weights.min() >= 0
    np.testing.assert_allclose(weights.sum(axis=1), 1, atol=1e-6)
    np.testing.assert_allclose(colors[:, 0], weights[:, ::2].sum(axis=1), atol=1e-6)
    np.testing.assert_allclose(colors[:, 2], weights[:, 1::2].sum(axis=1), atol=1e-6)


def test_natural_colors_are_grass_below_rock_on_cliffs_and_snow_on_top():
    terrain = ct.Terrain(X.clamp(0, 100) * 4, colors=True)
    grass, rock, snow = (terrain.chunk(x, 0).mesh.colors[32, :3] for x in (-5, 0, 5))
    assert grass[1] > 1.3 * max(grass[0], grass[2])
    assert np.ptp(rock) < 0.1
    assert rock.max() < 0.4
    assert snow.min() > 0.8


def test_low_hills_have_no_snow_unless_asked():
    def lightest(colors):
        return (
            ct.Terrain(10 * ct.noise(frequency=0.004), colors=colors)
            .to_mesh(lod=2)
            .colors[:, 2]
            .max()
        )

    assert lightest(True) < 0.3
    assert lightest({"snow_line": 5}) > 0.8


def test_colors_do_not_depend_on_how_the_ground_is_cut():
    small, large = (ct.Terrain(crags(), side, side, colors=True) for side in (16, 32))
    part = large.chunk(-1, -1).mesh.colors.reshape(33, 33, 4)[16:, 16:]
    assert_same_bits(small.chunk(-1, -1).mesh.colors.reshape(17, 17, 4), part)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"colors": "green"}, "colors must be True, False or a dict"),
        ({"colors": {"snowline": 3}}, "did you mean 'snow_line'"),
        ({"layers": ["green"]}, "must each be a Layer"),
        ({"layers": [ct.Layer()] * 17}, "at most 16 layers"),
        ({"layers": [ct.Layer(min_height=2, max_height=1)]}, "must not be above max_height"),
    ],
)
def test_bad_paint_is_refused_with_the_reason(options, words):
    with pytest.raises(ct.CratonError, match=words):
        ct.Terrain(crags(), **options)
