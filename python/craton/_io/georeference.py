"""From a raster's transform and coordinate system to metres on the ground, north up."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np

from .._core.calls import warn
from .._core.library import CData, lib
from .gdal import import_rasterio
from .samples import Samples
from .sources import Source, text_in

_FOOT, _US_FOOT = 0.3048, 1200 / 3937
_EQUATOR_RADIUS, _ECCENTRICITY_SQUARED = 6378137, 0.00669437999  # WGS 84
_SLIGHT_DISTORTION = 0.01  # UTM and national grids stay well within it, and keep round spacings.

_UNIT_NAMES = {
    r"m|met(er|re)s?": 1.0,
    r"(us(survey)?|s(urvey)?)(ft|foot|feet)|(ft|foot|feet)(us|survey)": _US_FOOT,
    r"(international|intl)?(ft|foot|feet)": _FOOT,
    r"dm|decimet(er|re)s?": 0.1,
    r"cm|centimet(er|re)s?": 0.01,
    r"mm|millimet(er|re)s?": 0.001,
    r"km|kilomet(er|re)s?": 1000.0,
}


@dataclass
class Georeference:
    transform: tuple[float, ...] | None
    """a to f, where x = a column + b row + c, and y = d column + e row + f."""
    crs: Any = None
    band_unit: str | None = None

    @staticmethod
    def of(dataset: Any) -> "Georeference":
        transform = None if dataset.transform.is_identity else tuple(dataset.transform)[:6]
        return Georeference(transform, dataset.crs or None, dataset.units[0])

    def _parts(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The horizontal and the vertical system as PROJJSON, without shifts to other datums."""
        whole = self.crs.to_dict(projjson=True) if self.crs else {}
        whole = whole.get("source_crs", whole)
        parts = [part.get("source_crs", part) for part in whole.get("components", [whole])]
        return parts[0], parts[-1]

    def place(self, samples: Samples) -> None:
        """Gives the samples their spacing, and turns them so that row 0 is the north edge."""
        if self.transform is None:
            return
        a, b, c, d, e, f = self.transform
        rows, columns = samples.values.shape[:2]
        middle = a * columns / 2 + b * rows / 2 + c, d * columns / 2 + e * rows / 2 + f
        steps = math.hypot(a, d), math.hypot(b, e)
        system, _ = self._parts()
        unit = _unit_of(_axes(system)[0]) if _axes(system) else 1.0
        if system.get("type") == "GeographicCRS" and abs(middle[1] * unit) <= 90:
            samples.latitude = middle[1] * unit
            unit *= _radius_of(system) / _EQUATOR_RADIUS
        elif not system and _looks_like_degrees(steps, c, f - max(-e, 0) * rows, middle[1]):
            samples.latitude = middle[1]
        elif system.get("type") == "GeographicCRS":
            unit = 1.0
        spacing = steps[0] * unit, steps[1] * unit
        if system.get("type") == "ProjectedCRS" and "://" not in self.crs.to_wkt():
            spacing = _on_the_ground(system, middle, ((a, d), (b, e)), spacing)

        if abs(b * d) > abs(a * e):  # Its rows run north and south.
            samples.values, spacing, a, e = samples.values.swapaxes(0, 1), spacing[::-1], b, d
        samples.values = samples.values[:: -1 if e > 0 else 1, :: -1 if a < 0 else 1]
        samples.spacing = spacing

    def height_unit(self, source: Source, options: CData) -> float:
        """Metres for each unit of height. Negative for depths."""
        system, vertical = self._parts()
        axis = next((a for a in _axes(vertical) if a["direction"] in ("up", "down")), None)
        sign = -1 if axis and axis["direction"] == "down" else 1
        if options.height_unit != lib.CRATON_HEIGHT_UNIT_AUTO:
            return sign
        name = self.band_unit or _projection_file_unit(source)
        if name and (named := _metres_in(name)):
            return sign * named
        if axis:
            return sign * _unit_of(axis)
        level = _unit_of(_axes(system)[0]) if _axes(system) else 1.0
        is_in_feet = math.isclose(level, _FOOT, rel_tol=1e-4)
        if name or is_in_feet:
            cause = (
                f"gives its heights in {name!r:.60}" if name else "names no unit for its heights"
            )
            taken = "feet, like its coordinates" if is_in_feet else "metres"
            warn(
                f"{PurePath(source.name).name or 'the file'} {cause}, so they were taken as"
                f" {taken}. To choose, pass height_unit (--height-unit) as m, ft or us-ft."
            )
        return level if is_in_feet else 1.0


def crs_beside(source: Source) -> Any:
    """The .prj, which only some of GDAL's drivers look for."""
    if (path := source.side_file("projection")) is None:
        return None
    rasterio = import_rasterio(f"reading {path.name}")
    try:
        with rasterio.Env():
            return rasterio.CRS.from_wkt(text_in(path))
    except ValueError:
        warn(f"{path.name} names no known coordinate system, so check the spacing and the unit")
        return None


def _axes(system: dict[str, Any]) -> list[dict[str, Any]]:
    return list(system.get("coordinate_system", {}).get("axis", ()))


def _unit_of(axis: dict[str, Any]) -> float:
    """In metres, or in degrees for an angle. PROJJSON gives those two by name alone."""
    unit = axis.get("unit")
    if not isinstance(unit, dict):
        return 1.0
    factor = float(unit.get("conversion_factor", 1))
    return round(math.degrees(factor), 12) if unit.get("type") == "AngularUnit" else factor


def _metres_in(name: str) -> float | None:
    letters = re.sub("[^a-z]", "", name.lower())
    return next((size for words, size in _UNIT_NAMES.items() if re.fullmatch(words, letters)), None)


def _projection_file_unit(source: Source) -> str | None:
    """ArcInfo's form of a .prj has a line for the heights, which GDAL passes over."""
    path = source.side_file("projection")
    found = path and re.search(r"(?im)^zunits\s+(?!no\b)([a-z]+)", text_in(path))
    return found[1] if found else None


def _radius_of(geographic: dict[str, Any]) -> float:
    """The Earth's is taken as that of WGS 84. The Moon and Mars are mapped too."""
    body = (geographic.get("datum") or geographic.get("datum_ensemble") or {}).get("ellipsoid", {})
    radius = body.get("semi_major_axis", body.get("radius"))
    is_other = isinstance(radius, int | float) and abs(radius / _EQUATOR_RADIUS - 1) > 0.01
    return float(radius) if is_other else _EQUATOR_RADIUS


def _looks_like_degrees(steps: tuple[float, float], x: float, south: float, middle: float) -> bool:
    """The rule for an ASCII grid, which has no coordinate system either."""
    is_at_origin = x == 0 and min(abs(south), abs(2 * middle - south)) < steps[1]
    is_on_globe = abs(x) <= 360 and south >= -90.1 and 2 * middle - south <= 90.1
    return is_on_globe and max(steps) < (0.001 if is_at_origin else 0.1)


def _on_the_ground(
    projected: dict[str, Any],
    middle: tuple[float, float],
    steps: tuple[tuple[float, float], ...],
    nominal: tuple[float, float],
) -> tuple[float, float]:
    """Measures one step along each axis. A Mercator metre is half a real one at 60 degrees."""
    from rasterio import CRS, warp
    from rasterio._err import CPLE_BaseError

    globe = {"type": "GeographicCRS", **projected["base_crs"]}  # Older PROJ omits the type.
    ends = np.array([np.add(middle, np.multiply(step, k)) for step in steps for k in (-0.5, 0.5)])
    try:
        systems = [CRS.from_user_input(json.dumps(system)) for system in (projected, globe)]
        angles = np.radians(warp.transform(*systems, *ends.T)) * _unit_of(_axes(globe)[0])
    except (CPLE_BaseError, ValueError):  # A projection with no inverse, or a place outside it.
        angles = np.array(np.nan)
    if not np.isfinite(angles).all():
        warn("the file's projection does not place it on the globe, so check its spacing")
        return nominal
    east, north = angles
    radius = _radius_of(globe) / np.sqrt(1 - _ECCENTRICITY_SQUARED * np.sin(north) ** 2)
    ring, rise = np.cos(north), (1 - _ECCENTRICITY_SQUARED) * np.sin(north)
    points = radius * np.array([ring * np.cos(east), ring * np.sin(east), rise])
    scales = np.linalg.norm(points[:, 1::2] - points[:, ::2], axis=0) / nominal
    if np.abs(scales - 1).max() < _SLIGHT_DISTORTION:
        return nominal
    if abs(scales[0] / scales[1] - 1) < _SLIGHT_DISTORTION:  # Square cells stay square.
        scales[:] = scales.mean()
    # Rounded, since the last digits differ from one build of PROJ to the next.
    x, z = (float(f"{metres:.6g}") for metres in scales * nominal)
    return x, z
