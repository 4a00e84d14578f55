"""Importing a package that one of the extras installs."""

import importlib
from typing import Any

from .errors import MissingExtraError


def missing_extra(extra: str, module: str, purpose: str, then: str = "") -> MissingExtraError:
    advice = f'install it with: pip install "craton[{extra}]"{then and f", and then {then}"}'
    return MissingExtraError(f"{purpose} needs {module}; {advice}")


def import_from_extra(extra: str, module: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as cause:
        raise missing_extra(extra, module.partition(".")[0], purpose) from cause
