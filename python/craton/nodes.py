"""The nodes that a `Graph` starts from."""

from ._graph.linking import constant, node, parameter

__all__ = ["constant", "node", "parameter"]
