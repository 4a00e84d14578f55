"""The C library's table of operations, and the defaults that it gives to Python's signatures."""

import functools
import inspect
import itertools
from collections.abc import Callable
from typing import Any, NamedTuple, ParamSpec, TypeVar

from .._core.library import CData, lib, text_of
from .._core.options import DEFAULT, unknown_name

P = ParamSpec("P")
R = TypeVar("R")

TYPES = (
    "number",
    "vector2",
    "vector3",
    "vector4",
    "matrix",
    "geometry",
    "texture",
    "field",
    "points",
    "text",
)
"""In the order of `craton_graph_type`."""


class Port(NamedTuple):
    types: frozenset[str]
    default: Any
    """None if it has none."""
    choices: tuple[str, ...]
    repeats: bool


def _read_port(port: CData) -> Port:
    names = (port.choices[index] for index in itertools.count()) if port.choices else ()
    choices = tuple(map(text_of, itertools.takewhile(bool, names)))
    numbers = tuple(port.defaults[0 : port.default_count])
    default: Any = numbers[0] if len(numbers) == 1 else numbers or None
    return Port(
        frozenset(name for bit, name in enumerate(TYPES) if port.types >> bit & 1),
        choices[int(default)] if choices and numbers else default,
        choices,
        bool(port.repeats),
    )


def _read_ports(operation: CData) -> dict[str, Port]:
    ports = (operation.ports[index] for index in range(operation.port_count))
    return {text_of(port.name): _read_port(port) for port in ports}


OPERATIONS: dict[str, dict[str, Port]] = {
    text_of(operation.name): _read_ports(operation)
    for operation in itertools.takewhile(
        bool, map(lib.craton_graph_operation_at, itertools.count())
    )
}


def ports_of(operation: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Replaces each `DEFAULT` with the port's own, and explains unknown keywords."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        parameters = inspect.signature(function).parameters
        positional: list[Any] = []
        keyword_only: dict[str, Any] = {}
        for name, parameter in parameters.items():
            value = parameter.default
            if value is DEFAULT:
                value = OPERATIONS[operation][name].default
            if parameter.kind is parameter.KEYWORD_ONLY and value is not parameter.empty:
                keyword_only[name] = value
            elif value is not parameter.empty:
                positional.append(value)
        function.__defaults__ = tuple(positional)
        function.__kwdefaults__ = keyword_only

        @functools.wraps(function)
        def checked(*args: P.args, **kwargs: P.kwargs) -> R:
            for name in kwargs:
                if name not in parameters:
                    raise unknown_name(f"port of {operation}", name, parameters)
            return function(*args, **kwargs)

        return checked

    return decorate
