"""What the readers of every kind of recipe accept."""

import json
from collections.abc import Mapping
from typing import Any, TypeAlias

from .errors import ArgumentError

Recipe: TypeAlias = str | bytes | Mapping[str, Any]
"""JSON, or the dict that it parses to."""


def as_json(recipe: Recipe, class_name: str) -> bytes:
    if isinstance(recipe, Mapping):
        try:
            recipe = json.dumps(dict(recipe))
        except (TypeError, ValueError) as cause:
            raise ArgumentError(f"recipe cannot be written as JSON: {cause}") from None
    if isinstance(recipe, str):
        recipe = recipe.encode(errors="replace")
    if not isinstance(recipe, bytes):
        raise ArgumentError(
            f"recipe must be JSON text, got {type(recipe).__name__}; {class_name}.load reads a file"
        )
    return recipe
