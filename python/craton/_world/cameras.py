"""Where to stand to see a world."""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._scene.raycast import Hits, Raycaster
from .base import PLOT, WorldBase

Points: TypeAlias = NDArray[np.float64]

_EYE_HEIGHT = 1.7
_ELBOW_ROOM = 1.5
_STREET_FOV = 0.95
_HEADINGS = 90


class Camera(NamedTuple):
    position: tuple[float, ...]
    target: tuple[float, ...]
    fov: float


def _camera(eye: Points, forward: Points, fov: float) -> Camera:
    return Camera(tuple(eye.tolist()), tuple((eye + 100 * forward).tolist()), fov)


def _towards(azimuth: Any, elevation: Any) -> Points:
    level = np.cos(elevation)
    parts = np.sin(azimuth) * level, np.sin(elevation), -np.cos(azimuth) * level
    return np.stack(np.broadcast_arrays(*parts), axis=-1)


def _on_ground(world: WorldBase, x: Points, z: Points) -> Points:
    return np.stack([x, world.height_at(x, z), z], axis=-1)


def _land(world: WorldBase, across: int) -> Points:
    """An even sample of the ground above the sea, or of the sea's surface if that is all."""
    steps = np.linspace(-0.5, 0.5, across)
    x, z = np.meshgrid(steps * world.size[0], steps * world.size[1])
    points = _on_ground(world, x.ravel(), z.ravel())
    if world.sea_level is None:
        return points
    dry = points[points[:, 1] > world.sea_level]
    points[:, 1] = np.maximum(points[:, 1], world.sea_level)
    return dry if len(dry) > across else points


def _stand_back(points: Points, forward: Points, fov: float, aspect: float) -> Points:
    """The nearest eye that has every point in its frame."""
    right = np.cross(forward, (0, 1, 0))
    right /= np.linalg.norm(right)
    eye, depth = np.zeros(3), math.inf
    slope = math.tan(fov / 2)
    for axis, spread in (right, slope * aspect), (np.cross(right, forward), slope):
        high, low = ((points @ (side * axis - spread * forward)).max() for side in (1, -1))
        eye += axis * (high - low) / 2
        depth = min(depth, -(high + low) / 2 / spread)
    return eye + forward * depth


def _over_the_country(
    world: WorldBase, land: Points, fov: float, aspect: float, azimuth: float | None
) -> Camera:
    """From among the hills, where they fill the view and hide the map's edge."""
    half = np.array(world.size) / 2
    relief = max(float(np.ptp(land[:, 1])), 0.004 * half.max())
    x, z = np.meshgrid(*(np.linspace(-0.85, 0.85, 11) * side for side in half))
    eyes = _on_ground(world, x.ravel(), z.ravel())
    eyes[:, 1] += max(0.45 * relief, 40)  # Above any tree.
    sides = np.linspace(2.3, 5.6, 10) if azimuth is None else np.array([azimuth])
    spread = math.atan(math.tan(fov / 2) * aspect)
    fan = -_towards(sides[:, None] + np.linspace(-spread, spread, 9), 0.0)
    ranges = np.geomspace(0.6 * relief, max(2 * half.max(), relief), 40)
    points = eyes[:, None, None, None] + fan[:, :, None] * ranges[:, None]  # [eye, side, ray, step]
    rise = world.height_at(points[..., 0], points[..., 2]) - points[..., 1]
    is_on_map = (np.abs(points[..., ::2]) <= half).all(axis=-1)
    skyline = np.maximum.accumulate(np.where(is_on_map, rise / ranges, -1), axis=-1)
    depth = (np.diff(skyline) > 0).mean(axis=(2, 3))
    top = skyline[..., -1]
    score = depth + 8 * np.minimum(top.min(axis=-1), 0) + 5 * np.minimum(top.max(axis=-1), 0.08)
    eye, side = np.unravel_index(np.argmax(score), score.shape)
    return _camera(eyes[eye], -_towards(sides[side], 0.13), fov)


def from_the_air(world: WorldBase, aspect: float, azimuth: float | None) -> Camera:
    land, fov = _land(world, 65), 0.72
    if world.sea_level is None or (land[:, 1] > world.sea_level).sum() == 65 * 65:
        return _over_the_country(world, land, fov, aspect, azimuth)
    if azimuth is None:
        # From the low side, so that the hills hide nothing, but never against the sun.
        sides = np.linspace(2.3, 5.0, 12)
        rise = (land[:, 1] - land[:, 1].mean()) @ land
        azimuth = float(sides[np.argmin(_towards(sides, 0.0) @ rise)])
    eye = _stand_back(land, -_towards(azimuth, 0.4), 0.93 * fov, aspect)
    eye[1] = max(eye[1], land[:, 1].max() + 0.02 * max(world.size))
    return _camera(eye, -_towards(azimuth, 0.3), fov)


def plots_of(world: WorldBase, village: int | None) -> NDArray[Any]:
    """Those of one village, by default the largest."""
    plots = world._rows("PLOTS", PLOT)
    if village is None and len(plots):
        village = int(np.bincount(plots["village"]).argmax())
    found: NDArray[Any] = plots[plots["village"] == village]
    return found


def over_a_village(
    world: WorldBase, plots: NDArray[Any], aspect: float, azimuth: float | None
) -> Camera:
    houses = plots["position"].astype(np.float64)
    middle, fov = houses.mean(axis=0), 0.7
    margin = 14 * _towards(np.arange(8) * math.pi / 4, 0.3)
    outline = (houses[:, None] + margin).reshape(-1, 3)
    sides = np.linspace(2.8, 5.6, 13) if azimuth is None else np.array([azimuth])
    views = []
    for side in sides:
        for elevation in (0.5, 0.65, 0.9, 1.3):
            eye = _stand_back(outline, -_towards(side, elevation), 0.95 * fov, aspect)
            sight = np.linspace(middle, eye, 24)[6:]
            room = sight[:, 1] - world.height_at(sight[:, 0], sight[:, 2])
            if room.min() > 10:
                break
        # A long village fills the frame best from its side, where the eye can come nearest.
        away = float(np.linalg.norm(eye - middle))
        score = room.mean() / away - 2 * elevation - 0.3 * math.log(away)
        views.append((score, _camera(eye, -_towards(side, elevation - 0.04), fov)))
    return max(views)[1]


def _plot_under(points: Points, plots: NDArray[Any], margin: float) -> NDArray[np.bool_]:
    """`[..., plot]`: whether each point is over each plot."""
    east = points[..., None, 0] - plots["position"][:, 0]
    south = points[..., None, 2] - plots["position"][:, 2]
    cos, sin = np.cos(plots["yaw"]), np.sin(plots["yaw"])
    across = np.abs(east * cos - south * sin) < plots["width"] / 2 + margin
    inside: NDArray[np.bool_] = across & (
        np.abs(east * sin + south * cos) < plots["depth"] / 2 + margin
    )
    return inside


def _standing_places(world: WorldBase, plots: NDArray[Any]) -> Points:
    if not len(plots):
        land = _land(world, 33)
        return land[:: 1 + len(land) // 150]
    some = plots[:: 1 + len(plots) // 40]
    ahead = some["depth"] / 2 + np.array([[2.5], [4.0], [6.0], [9.0]])
    x = some["position"][:, 0] + ahead * np.sin(some["yaw"])
    z = some["position"][:, 2] + ahead * np.cos(some["yaw"])
    return _on_ground(world, x.ravel(), z.ravel())


def _open_eyes(world: WorldBase, rays: Raycaster, plots: NDArray[Any]) -> Points:
    """Eyes with only sky above them and room all round, so in no wall, crown or water."""
    feet = _standing_places(world, plots)
    eyes: Points = feet + np.array([0, _EYE_HEIGHT, 0])
    top = rays.height_at(feet[:, 0], feet[:, 2])
    around = _towards(np.arange(12) * math.pi / 6, 0.0)
    is_open = ~(top > feet[:, 1] + 0.3) & ~_plot_under(feet, plots, 0).any(axis=-1)
    is_open &= ~rays.raycast(eyes[:, None], around, max_distance=_ELBOW_ROOM).hit.any(axis=1)
    if is_open.any():
        return eyes[is_open]
    eyes[:, 1] = np.fmax(top, feet[:, 1]) + _EYE_HEIGHT
    return eyes


def _within(values: NDArray[Any], turns: range) -> NDArray[Any]:
    """`[turn, place, heading]`: the values at those turns from each heading."""
    return np.stack([np.roll(values, -turn, axis=1) for turn in turns])


def _houses_in_sight(hits: Hits, plots: NDArray[Any], turns: range) -> Points:
    """`[place, heading]`: how many different houses the rays at those turns meet."""
    is_near = (hits.distance < 70)[..., None]
    met: Any = (_plot_under(hits.point, plots[:: 1 + len(plots) // 100], 0.5) & is_near).any(axis=2)
    counts: Points = _within(met, turns).any(axis=0).sum(axis=-1)
    return counts


def in_a_street(
    world: WorldBase, plots: NDArray[Any], aspect: float, azimuth: float | None
) -> Camera:
    """Tries each place and heading with a fan of rays.

    The best view runs a long way between sunlit houses, towards hills, with nothing in its face.
    """
    rays = Raycaster(world.scene)
    eyes = _open_eyes(world, rays, plots)
    headings = (azimuth or 0) + math.pi + np.arange(_HEADINGS) * math.tau / _HEADINGS
    fan = _towards(headings[:, None], np.array([-0.2, 0.02, 0.1, 0.25]))
    hits = rays.raycast(eyes[:, None, None], fan)
    light = world.scene.environment
    is_lit = hits.normal @ _towards(light.sun_azimuth, light.sun_elevation) > 0.2
    is_far = hits.distance > 150
    worth = 4 * (hits.hit & is_far) + 1.0 * (is_lit & ~is_far)
    worth -= 20 * np.clip(1 - hits.distance / 6.5, 0, 1)

    reach = 1 + int(math.atan(math.tan(_STREET_FOV / 2) * aspect) * _HEADINGS / math.tau)
    score = _within(worth.mean(axis=-1), range(-reach, reach + 1)).mean(axis=0)
    score += _within(np.minimum(hits.distance[:, :, 1] / 45, 1), range(-1, 2)).mean(axis=0)
    left, right = (
        np.minimum(_houses_in_sight(hits, plots, turns), 6)
        for turns in (range(-reach, 0), range(1, reach + 1))
    )
    score += 0.08 * (left + right) + 0.15 * np.minimum(left, right)
    score += np.minimum(left, 3) + np.minimum(right, 3)  # No hill makes up for an empty street.
    if azimuth is not None:
        score = score[:, :1]
    place, heading = np.unravel_index(np.argmax(score), score.shape)
    return _camera(eyes[place], _towards(headings[heading], 0.11), _STREET_FOV)
