"""A subject with sliders, dropdowns and checkboxes, which js/explore.js draws."""

import inspect
import math
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

from .._core.errors import ArgumentError
from .._core.options import unknown_name
from .subject import Answer, Params, explained
from .things import Generated, first_seed


class Checkbox:
    def __init__(self, value: bool) -> None:
        self.position: Any = value
        self.fields: dict[str, Any] = {"type": "checkbox"}

    def value_at(self, position: Any) -> Any:
        return bool(position)


class Dropdown:
    """Its position is an index, so that the choices may be any objects."""

    def __init__(self, name: str, choices: list[Any], default: object) -> None:
        if not choices:
            raise ArgumentError(f"{name} has no choices")
        self._choices = choices
        is_plain = isinstance(default, str | Real)
        alike = [i for i, one in enumerate(choices) if is_plain and type(one) is type(default)]
        self.position: Any = next((i for i in alike if choices[i] == default), 0)
        labels = [str(getattr(choice, "__name__", choice))[:60] for choice in choices]
        self.fields: dict[str, Any] = {"type": "dropdown", "labels": labels}

    def value_at(self, position: Any) -> Any:
        if not isinstance(position, int) or not 0 <= position < len(self._choices):
            raise ArgumentError(f"there is no choice {position!r:.80}")
        return self._choices[position]


class Slider:
    def __init__(self, name: str, span: tuple[Any, ...], default: object) -> None:
        self._kind = int if all(isinstance(end, Integral) for end in span) else float
        low, high, *rest = map(self._kind, span)
        step = rest[0] if rest else 1 if self._kind is int else (high - low) / 100
        if not (-math.inf < low < high < math.inf and 0 < step < math.inf):
            raise ArgumentError(f"{name} must run from low to high in steps above 0, got {span}")
        self.position: Any = low + round((high - low) / step / 2) * step
        if isinstance(default, int | float) and low <= default <= high:
            self.position = self._kind(default)
        self.fields: dict[str, Any] = {"type": "slider", "min": low, "max": high, "step": step}

    def value_at(self, position: Any) -> Any:
        low, high = self.fields["min"], self.fields["max"]
        if not isinstance(position, int | float) or math.isnan(position):
            raise ArgumentError(f"expected a number from {low} to {high}, got {position!r:.80}")
        return self._kind(min(max(position, low), high))


def _control(name: str, given: Any, default: object) -> Checkbox | Dropdown | Slider:
    if isinstance(given, bool):
        return Checkbox(given)
    if isinstance(given, list | range):
        return Dropdown(name, list(given), default)
    is_span = isinstance(given, tuple) and len(given) in (2, 3)
    if is_span and all(isinstance(end, Real) for end in given):
        return Slider(name, given, default)
    raise ArgumentError(
        f"{name} must be (low, high), (low, high, step), a list or a bool, got {given!r:.80};"
        " functools.partial fixes a value"
    )


class Explored(Generated):
    def __init__(self, function: Callable[..., object], controls: Mapping[str, Any]) -> None:
        if not callable(function):
            raise ArgumentError(f"explore needs a function, got {type(function).__name__}")
        parameters = inspect.signature(function).parameters
        takes_any = any(one.kind is one.VAR_KEYWORD for one in parameters.values())
        for name in controls:
            if name not in parameters and not takes_any:
                raise unknown_name("parameter", name, parameters)
        given = dict(controls)
        seed = first_seed(parameters["seed"]) if "seed" in parameters else None
        if isinstance(given.get("seed"), int | str):
            seed = given.pop("seed")
        self._function = function
        self._controls = {
            name: _control(name, value, getattr(parameters.get(name), "default", None))
            for name, value in given.items()
        }
        self._positions = {name: one.position for name, one in self._controls.items()}
        super().__init__(self._call, None if "seed" in given else seed)

    def _call(self, seed: object) -> object:
        values = {name: self._controls[name].value_at(at) for name, at in self._positions.items()}
        return self._function(**values, **({} if seed is None else {"seed": seed}))

    def _adjust(self, positions: Params) -> str | None:
        """What went wrong, if anything did. The last good view and its positions then stay."""
        before = self._positions
        self._positions = {name: positions.get(name, at) for name, at in before.items()}
        try:
            self.remake(self.seed)
        except Exception as cause:  # A user's function can raise anything.
            self._positions = before
            return explained(cause)
        return None

    def answer(self, name: str, params: Params) -> Answer:
        if name == "adjust":
            return {"failure": self._adjust(params)}, []
        content, buffers = super().answer(name, params)
        if name == "describe":
            content["controls"] = [
                {"name": key, "position": self._positions[key], **control.fields}
                for key, control in self._controls.items()
            ]
        return content, buffers
