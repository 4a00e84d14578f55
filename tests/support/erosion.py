"""Thermal erosion in NumPy, in doubles and on the whole map at once."""

import numpy as np


def slopes_of_squares(east, south):
    """The slope of each square of four samples, from the slopes along its edges."""
    return np.sqrt((east[1:] ** 2 + east[:-1] ** 2 + south[:, 1:] ** 2 + south[:, :-1] ** 2) / 2)


def erode_in_numpy(heights, iterations, talus, spacing=(1, 1), *, pin_border=False):
    heights = heights.astype(float)
    dx, dz = spacing
    time_step = 0.75 / (2 / dx**2 + 2 / dz**2)
    moving = np.s_[1:-1, 1:-1] if pin_border else np.s_[:, :]
    for _ in range(iterations):
        padded = np.pad(heights, 1, mode="edge")
        east, south = np.diff(padded, axis=1) / dx, np.diff(padded, axis=0) / dz
        loose = 1 - talus / np.maximum(slopes_of_squares(east, south), talus)
        flow_x = east[1:-1] * (loose[1:] + loose[:-1]) / 2
        flow_z = south[:, 1:-1] * (loose[:, 1:] + loose[:, :-1]) / 2
        gain = np.diff(flow_x, axis=1) / dx + np.diff(flow_z, axis=0) / dz
        heights[moving] += time_step * gain[moving]
    return heights
