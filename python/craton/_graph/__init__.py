"""Node geometry."""
