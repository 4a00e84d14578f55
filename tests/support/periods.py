"""Whether places crowd at some phase of a square lattice."""

import numpy as np

# Chance gives more than this about once in 160,000 trials of one period and direction.
MOST_BY_CHANCE = 12.0


def period_strength(places, period, groups=None):
    """Rayleigh's statistic for places [n, 2] folded by `period`, at the strongest of the lattice's
    first two harmonics along x and z and its two diagonals. By chance each is exponential with a
    mean of 1, and a lattice makes it grow with the number of places.

    Places that are not independent, such as the points of one river, share a value of `groups`.
    The statistic cannot exceed the number of groups, so give it a hundred or more.
    """
    phases = np.mod(np.asarray(places, float), period) / period
    labels = np.arange(len(phases)) if groups is None else np.unique(groups, return_inverse=True)[1]
    strongest = 0.0
    for wave in (1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (1, -1):
        angles = 2 * np.pi * (phases @ wave)
        sums = np.bincount(labels, np.cos(angles)) + 1j * np.bincount(labels, np.sin(angles))
        strongest = max(strongest, abs(sums.sum()) ** 2 / (abs(sums) ** 2).sum())
    return strongest


def drawn_to_lattice(places, period, share=0.4):
    """A control: each place moved that share of the way to the middle of its cell."""
    places = np.asarray(places, float)
    return places + share * (period / 2 - np.mod(places, period))


def assert_no_period(places, periods, groups=None):
    """Also checks that the test would have found each period, had it been there."""
    for period in periods:
        assert period_strength(places, period, groups) < MOST_BY_CHANCE, period
        control = drawn_to_lattice(places, period)
        assert period_strength(control, period, groups) > MOST_BY_CHANCE, period


def diagonal_ratio(headings):
    """How many of the headings, in radians, lie nearer a diagonal than an axis, for each other."""
    is_diagonal = np.cos(4 * np.asarray(headings)) < 0
    return is_diagonal.sum() / (~is_diagonal).sum()


def assert_no_direction(headings):
    """Also checks that the test would fail, were they turned a little towards either."""
    least, most = 0.8, 1.25
    assert least < diagonal_ratio(headings) < most
    turn = np.radians(6) * np.sin(4 * np.asarray(headings))
    assert diagonal_ratio(headings + turn) > most
    assert diagonal_ratio(headings - turn) < least
