"""The viewer: a three.js page or widget, and the Python that answers it."""
