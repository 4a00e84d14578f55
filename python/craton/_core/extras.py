"""Importing a package that one of the extras installs."""

import importlib
from typing import Any

from .errors import MissingExtraError


def import_from_extra(extra: str, module: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as cause:
        raise MissingExtraError(
            f'{purpose} needs {module}; install it with: pip install "craton[{extra}]"'
        ) from cause
