import pickle

import pytest

import craton as ct

TIMES = ["morning", "noon", "sunset", "dusk", "night"]


def test_the_sun_crosses_from_east_to_west():
    morning, noon, sunset, dusk, _ = (ct.Environment(time) for time in TIMES)
    assert morning.sun_azimuth < 3.14 < noon.sun_azimuth < sunset.sun_azimuth
    assert (
        noon.sun_elevation > morning.sun_elevation > sunset.sun_elevation > dusk.sun_elevation > 0
    )
    assert ct.Environment() == noon


@pytest.mark.parametrize("time", TIMES)
def test_an_option_overrides_only_itself_and_survives_pickling(time):
    changed = ct.Environment(time.upper(), sun_color="red")
    assert vars(changed) == vars(ct.Environment(time)) | {"sun_color": "#ff0000"}
    assert pickle.loads(pickle.dumps(changed)) == changed
    assert repr(changed) == f"Environment('{time}', sun_color='#ff0000')"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"time": "dusc"}, "dusk"),
        ({"sun_elevation": 45}, "sun_elevation must be"),
        ({"fog_color": "misty"}, "fog_color"),
        ({"fog_ends": 3}, "did you mean 'fog_end'"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(ct.ArgumentError, match=words):
        ct.Environment(**options)


def test_it_cannot_be_changed_where_a_scene_would_not_notice():
    with pytest.raises(AttributeError, match="make another"):
        ct.Scene().environment.fog_end = 0
