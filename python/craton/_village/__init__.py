"""Houses, trees, props and villages."""
