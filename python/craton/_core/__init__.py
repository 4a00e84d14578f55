"""The binding layer, and what every other module shares."""
