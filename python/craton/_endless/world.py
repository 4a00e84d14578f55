"""The endless world's class."""

from collections.abc import Iterable, Sequence

from .._core.calls import call, context, create
from .._core.library import lib
from .._core.options import DEFAULT, keywords
from .._core.random import Seed, as_utf8
from .._core.viewing import show
from .._field.field import Field
from .._style.style import StyleLike
from ..guides._base import Guide, GuideList
from .area import Areas
from .cover import Cover, as_styles
from .places import Places
from .recipe import ENDLESS, Recipes
from .streaming import Streaming


class EndlessWorld(Areas, Cover, Places, Recipes, Streaming):
    """A world with no edge. The sea is at y = 0, and threads may share one.

    Args:
        style: One, or a list. The climate then passes from each to the next in the list and
            back, over provinces about 10 km wide.
        scale: Of seas, ranges and valleys.
        sea: A field that is above 0 at sea. None takes one from the seed.
        uplift: A field from 0 for plains to 1 for high mountains, or None likewise.
        guides: Villages, sites, roads, paint, brushes, and `Remove` or `Move` of places, from
            `craton.guides`. One that cannot be met is warned of here. Two faults are not, since
            only making all the land could tell: a paint that changes nothing, and a `Remove` of a
            door, well, road, bridge, dungeon or prop that does not exist.
        cache_size: MiB that it keeps between calls. It changes no result.

    >>> land = ct.EndlessWorld("skye", style="temperate")
    >>> land.style_at(1e9, 0).name
    'temperate'
    """

    __module__ = "craton"

    show = show

    @keywords(ENDLESS)
    def __init__(
        self,
        seed: Seed = DEFAULT,
        *,
        style: StyleLike | Sequence[StyleLike] | None = DEFAULT,
        scale: float = DEFAULT,
        sea: Field | None = DEFAULT,
        uplift: Field | None = DEFAULT,
        guides: Iterable[Guide] | None = DEFAULT,
        cache_size: int = DEFAULT,
    ) -> None:
        style = as_styles(style)
        listed = None if guides is None else GuideList.of(guides)
        options = ENDLESS.fill(locals() | {"guides": listed})
        self._handle = create(self._kind, lib.craton_endless_world_create, context, options)
        if isinstance(seed, str):
            text = as_utf8(seed)
            call(lib.craton_endless_world_set_seed_text, self._handle, text, len(text))

    def __repr__(self) -> str:
        seed = self.seed if self.seed_text is None else self.seed_text
        return f"<EndlessWorld of seed {seed!r}>"
