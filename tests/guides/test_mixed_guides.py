"""Random guides of every kind together, in one world."""

import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import craton as ct
from craton import guides as g
from support import guides_cover, guides_land, guides_roads, guides_water
from support.guides_sites import sites
from support.guides_villages import assert_plots_are_level_and_dry, villages
from support.worlds import fingerprint, quiet_world

REACH = 600
SMALL = {"resolution": 129, "size": 2 * REACH + 200, "peak": 90, "forests": {"max_count": 2000}}
SMALL |= {"villages": {"count": 2, "houses": 6}}


def mixtures(reach):
    """At most one of each kind, so that no two have the same name."""
    kinds = [
        guides_land.local_land_guides(reach),
        guides_water.lakes(reach),
        guides_water.rivers(reach),
        villages(reach),
        sites(reach),
        guides_roads.roads(reach),
        guides_cover.paints(reach),
        guides_cover.dungeons(reach),
    ]
    return st.tuples(*kinds).flatmap(st.permutations).map(lambda guides: list(guides[:6]))


@settings(max_examples=10)
@given(st.integers(0, 99), st.sampled_from(["temperate", "desert"]), mixtures(REACH))
def test_rivers_fall_grades_hold_sites_are_clear_and_the_recipe_rebuilds(seed, style, guides):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        world = ct.world(seed, style=style, guides=guides, **SMALL)
        again = ct.World.from_json(world.to_json())
    said = " ".join(str(each.message) for each in caught)
    assert fingerprint(again) == fingerprint(world)
    assert again.places == world.places
    assert len({place.id for place in world.places}) == len(world.places)

    for river in world.rivers:
        assert (np.diff(river.points[:, 1]) <= 0).all()
    guides_roads.assert_sound(world, holds_grades="grade" not in said)
    assert_plots_are_level_and_dry(world)

    feet = world.plants["position"].astype(float)
    assert (feet[:, 1] < world.height_at(feet[:, 0], feet[:, 2]) + 0.03).all()
    for index, guide in enumerate(guides):
        if isinstance(guide, g.Site) and guide.radius and f"guides[{index}]" not in said:
            standing = np.concatenate([feet, world.plots["position"]])[:, ::2]
            assert (np.linalg.norm(standing - guide.at, axis=1) > guide.radius).all()
            turns = np.linspace(0, 6, 7)
            rim = np.add(guide.at, guide.radius * np.c_[np.cos(turns), np.sin(turns)])
            assert not guide.flat or np.ptp(world.height_at(*rim.T)) < 0.001


def near(at):
    x, z = at
    square = [(x - 50, z - 40), (x + 50, z - 50), (x + 40, z + 50), (x - 50, z + 50)]
    return [
        g.Brush("flatten", at, radius=20),
        g.Site("camp", at=at, radius=30),
        g.Lake(square),
        g.Village("Ashby", at=at, houses=6),
        g.Road([(x - 80, z), (x + 80, z + 30)]),
        g.Paint("forest", square),
    ]


@pytest.mark.unsanitized
@pytest.mark.parametrize("seed", [1, 2])
def test_one_more_guide_leaves_far_places_as_they_were(seed):
    first = [g.Site("arena", at=(0, 0), radius=40), g.Paint("open", ct.site.height > 150)]
    world = quiet_world(seed, "highlands", resolution=257, peak=200, guides=first)
    for index, at in enumerate(np.random.default_rng(seed).uniform(-1200, 1200, (6, 2)).tolist()):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ct.CratonWarning)
            changed = world.replace(guides=[*first, near(tuple(at))[index]])
        far = {p for p in world.places if np.hypot(*np.subtract(p.position[::2], at)) > 900}
        assert len(far) > 20
        assert far <= set(changed.places)
