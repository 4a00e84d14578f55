"""heightmap"""

__all__: list[str] = []
