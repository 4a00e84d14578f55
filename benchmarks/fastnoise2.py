"""FastNoise2, through its C API, held to AVX2."""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

# FastSIMD's feature set: one bit for each of x86, SSE to SSE4.2, AVX and AVX2.
AVX2 = 0b11_1111_1110


def _address(array: NDArray[np.float32]) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


class FastNoise2:
    def __init__(self, path: str) -> None:
        self._lib = ctypes.CDLL(path)
        self._lib.fnNewFromMetadata.restype = ctypes.c_void_p
        for name in ("", "Variable", "Hybrid"):
            getattr(self._lib, f"fnGetMetadata{name}Name").restype = ctypes.c_char_p
        for name in ("VariableFloat", "VariableIntEnum", "HybridFloat", "NodeLookup"):
            getattr(self._lib, f"fnSet{name}").restype = ctypes.c_bool

    def node(
        self, kind: str, settings: dict[str, float], source: ctypes.c_void_p | None = None
    ) -> ctypes.c_void_p:
        lib = self._lib
        kinds = _names(lib.fnGetMetadataCount(), lib.fnGetMetadataName)
        index = kinds.index(kind)
        node = ctypes.c_void_p(lib.fnNewFromMetadata(index, AVX2))
        variables = _names(
            lib.fnGetMetadataVariableCount(index), lib.fnGetMetadataVariableName, index
        )
        hybrids = _names(lib.fnGetMetadataHybridCount(index), lib.fnGetMetadataHybridName, index)
        accepted = [
            lib.fnGetActiveFeatureSet(node) == AVX2,
            source is None or lib.fnSetNodeLookup(node, 0, source),
        ]
        for name, value in settings.items():
            if name in hybrids:
                done = lib.fnSetHybridFloat(node, hybrids.index(name), ctypes.c_float(value))
            elif isinstance(value, int):
                done = lib.fnSetVariableIntEnum(node, variables.index(name), value)
            else:
                done = lib.fnSetVariableFloat(node, variables.index(name), ctypes.c_float(value))
            accepted.append(done)
        if not all(accepted):
            raise RuntimeError(f"FastNoise2's {kind} refused AVX2 or {settings}")
        return node

    def fbm(self, kind: str, octaves: int, frequency: float) -> ctypes.c_void_p:
        source = self.node(kind, {"Feature Scale": 1 / frequency})
        return self.node("FractalFBm", {"Octaves": octaves, "Gain": 0.5, "Lacunarity": 2.0}, source)

    def grid(self, node: ctypes.c_void_p, out: NDArray[np.float32]) -> None:
        fill = self._lib.fnGenUniformGrid2D if out.ndim == 2 else self._lib.fnGenUniformGrid3D
        starts, steps = [ctypes.c_float(0)] * out.ndim, [ctypes.c_float(1)] * out.ndim
        fill(node, _address(out), *starts, *reversed(out.shape), *steps, 1, None)

    def points(
        self, node: ctypes.c_void_p, positions: NDArray[np.float32], out: NDArray[np.float32]
    ) -> None:
        offsets = [ctypes.c_float(0)] * 2
        axes = map(_address, positions)
        self._lib.fnGenPositionArray2D(node, _address(out), out.size, *axes, *offsets, 1, None)


def _names(count: int, name_of: Callable[..., Any], *owner: int) -> list[str]:
    return [name_of(*owner, index).decode() for index in range(count)]
