"""What the viewer shows: something that answers its requests."""

import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from .._core.errors import ArgumentError, CratonError
from .._scene.environment import ENVIRONMENT, Environment

Params: TypeAlias = Mapping[str, Any]
Answer: TypeAlias = tuple[Any, list[bytes]]
Request: TypeAlias = tuple[str, Params]

_PACKAGE = Path(__file__).parents[1]


def _described(environment: Environment) -> dict[str, Any]:
    preset = Environment(environment.time)
    is_preset = (environment.fog_start, environment.fog_end) == (preset.fog_start, preset.fog_end)
    return vars(environment) | {"is_preset_fog": is_preset}


class Subject:
    """A subclass sets the attributes that it knows, and adds its own requests to `answer`."""

    kind = "scene"
    title = "Craton"
    environment = Environment("noon")
    spawn: tuple[float, ...] | None = None
    """x, y, z and yaw."""
    places: tuple[dict[str, Any], ...] = ()
    sea_level: float | None = None

    def environment_at(self, time: str) -> Environment:
        """The light for a time of day other than its own."""
        return Environment(time)

    def describe(self) -> dict[str, Any]:
        own = self.environment
        return {
            "title": self.title,
            "kind": self.kind,
            "seed": None,
            "environment": own.time,
            "environments": {
                time: _described(own if time == own.time else self.environment_at(time))
                for time in ENVIRONMENT.choices("time")
            },
            "spawn": self.spawn,
            "places": self.places,
            "sea_level": self.sea_level,
            "terrain": None,
        }

    def answer(self, name: str, params: Params) -> Answer:
        """JSON and buffers. `params` come from the page, and are not to be trusted."""
        if name == "describe":
            return self.describe(), []
        raise ArgumentError(f"the viewer has no request {name!r:.80} for this {self.kind}")

    def stored(self) -> list[Request]:
        """The requests whose answers a saved page holds. It matches them by name and params."""
        return [("describe", {})]


class GlbSubject(Subject):
    def __init__(self, glb: bytes) -> None:
        self.glb = glb

    def answer(self, name: str, params: Params) -> Answer:
        return ({}, [self.glb]) if name == "scene" else super().answer(name, params)

    def stored(self) -> list[Request]:
        return [*super().stored(), ("scene", {})]


def explained(cause: Exception) -> str:
    """The error's own line, which must show in a small space, and then the user's lines that led
    to it, the innermost first."""
    frames = reversed(traceback.extract_tb(cause.__traceback__))
    theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    line = str(cause) if isinstance(cause, CratonError) else f"{type(cause).__name__}: {cause}"
    return "".join([line, "\n", *traceback.format_list(theirs)]).rstrip()


def reply(subject: Subject, name: object, params: object) -> tuple[dict[str, Any], list[bytes]]:
    """An answer's fields and buffers. Any failure becomes an `error`, for the page to show."""
    try:
        if not isinstance(name, str) or not isinstance(params, dict):
            raise ArgumentError("a request needs a name, and an object of params")
        content, buffers = subject.answer(name, params)
    except Exception as cause:  # A user's function can raise anything.
        return {"error": explained(cause)}, []
    return {"json": content}, buffers
