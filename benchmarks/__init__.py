"""Craton's speed beside its peers'. Run it with `make bench`."""
