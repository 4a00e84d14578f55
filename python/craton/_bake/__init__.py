"""Cutting a region of endless ground into files, on threads or on a cluster."""
