"""A whole world, stage by stage."""
