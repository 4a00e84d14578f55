import numpy as np

import craton as ct


def test_haze_turns_far_things_towards_the_sky():
    wall = ct.Mesh([[-9e3, -9e3, 0], [9e3, -9e3, 0], [0, 9e3, 0]], colors=np.zeros((3, 3)))

    def seen(metres, haze):
        light = ct.Environment(haze=haze, fog_end=0)
        picture = wall.render(1, 1, position=(0, 0, metres), target=(0, 0, 0), environment=light)
        return np.array(picture.getpixel((0, 0)))

    assert seen(3000, 0).max() == 0
    assert (seen(10, 5000) < seen(1000, 5000)).all()
    assert (seen(1000, 5000) < seen(3000, 5000)).all()
    assert seen(1000, 5000).argmax() == 2


def view_over_a_floor(gloss, **weather):
    builder = ct.MeshBuilder()
    builder.box((0, 0, 0), (900, 1, 900), ct.Material("#205080", gloss=gloss))
    light = ct.Environment(**weather)
    camera = {"position": (0, 4, 0), "target": (0, 4, -9)}
    picture = np.array(builder.to_mesh().render(64, 48, environment=light, samples=1, **camera))
    return picture[:20].astype(int), picture[28:].astype(int)


def test_more_clouds_whiten_more_of_the_sky():
    clear, _ = view_over_a_floor(0)
    covered = [
        (view_over_a_floor(0, clouds=clouds)[0] - clear)[:12, :, 0] > 10 for clouds in (0.1, 0.4, 1)
    ]
    assert covered[0].mean() < 0.2 < covered[1].mean() < 0.9 < covered[2].mean()


def test_ripples_stir_water_and_nothing_else():
    for gloss, is_stirred in (0.8, True), (0.3, False):
        still, stirred = (view_over_a_floor(gloss, ripples=slope)[1] for slope in (0, 0.1))
        assert (still != stirred).any() == is_stirred
