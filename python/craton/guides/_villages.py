"""The guide for a village."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from .._core.library import CData
from .._core.options import DEFAULT, OptionTable, keywords
from .._core.random import Seed
from ._base import Guide

VILLAGE = OptionTable("village_guide")


class Village(Guide, table=VILLAGE):
    """A village with its well at `at`, besides the planner's own, which make way for it.

    To fit, it builds closer, and on terraces up to a grade of 0.6. Then it gives up its streets,
    yaw and form, moves by up to 60 m, and leaves out up to 40% of its houses. Failing that, it
    moves to about the nearest place with room, however far. It warns of each. Of two that need the
    same ground, the earlier has it.

    Args:
        name: Any text of up to 127 bytes of UTF-8. None takes one from the style.
        at: x and z.
        houses: Up to 200. None draws from the style's range, and takes what the ground allows.
        form: One of the style's forms, such as "street" or "green". None suits the place. With
            `streets` it is only a preference, and the style need not have it.
        harbour: True asks for a dock, and moves to a shore for it. False is none. With None it has
            one if there is a low shore within about 100 m.
        yaw: Radians about y, at which its main street leaves the square: at 0 towards +z, and at
            pi / 2 towards +x. None follows the ground.
        streets: The points (x, z) of 2 to 12 streets, one after another. Each starts by repeating
            `at`, or a point of one of the first two, which are the halves of the main street.
        dead_ends: So many of the last streets end at a house, and not in a gate.
        approximate: It may move by 60 m, lose 40% of its houses and take other streets with no
            warning, as in `World.layout`.
        seed: Another gives other lanes and houses. None follows from the stage's and the id.
        id: None follows from the name, or else from `at`. With that of one of the planner's
            villages, it takes that one's place.

    >>> ashby = ct.guides.Village("Ashby", at=(30, -20), houses=25)
    >>> plain = ct.World.landform(ct.Heightmap(np.zeros((129, 129)), spacing=4), guides=[ashby])
    >>> (village,) = plain.add_villages(count=0).villages
    >>> village.name, village.position, village.houses
    ('Ashby', (30.0, 0.0, -20.0), 25)
    """

    @keywords(VILLAGE)
    def __init__(
        self,
        name: str | None = DEFAULT,
        *,
        at: Sequence[float],
        houses: int | None = DEFAULT,
        form: str | None = DEFAULT,
        harbour: bool | None = DEFAULT,
        yaw: float | None = DEFAULT,
        streets: ArrayLike = DEFAULT,
        dead_ends: int = DEFAULT,
        approximate: bool = DEFAULT,
        seed: Seed | None = DEFAULT,
        id: int | None = DEFAULT,
    ) -> None:
        self._store(locals())

    def _read(self, options: CData) -> None:
        super()._read(options)
        if self.harbour is not None:
            vars(self)["harbour"] = bool(self.harbour)
