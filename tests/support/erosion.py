"""Thermal erosion in NumPy, in doubles and on the whole map at once."""

import numpy as np


def erode_in_numpy(heights, iterations, talus, spacing=(1, 1), *, pin_border=False):
    heights = heights.astype(float)
    dx, dz = spacing
    time_step = 0.75 / (2 / dx**2 + 2 / dz**2)
    moving = np.s_[1:-1, 1:-1] if pin_border else np.s_[:, :]
    for _ in range(iterations):
        padded = np.pad(heights, 1, mode="edge")
        east, south = np.diff(padded, axis=1) / dx, np.diff(padded, axis=0) / dz
        slope = np.sqrt(
            (east[1:] ** 2 + east[:-1] ** 2 + south[:, 1:] ** 2 + south[:, :-1] ** 2) / 2
        )
        loose = 1 - talus / np.maximum(slope, talus)
        flow_x = east[1:-1] * (loose[1:] + loose[:-1]) / 2
        flow_z = south[:, 1:-1] * (loose[:, 1:] + loose[:, :-1]) / 2
        gain = np.diff(flow_x, axis=1) / dx + np.diff(flow_z, axis=0) / dz
        heights[moving] += time_step * gain[moving]
    return heights
