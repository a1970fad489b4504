"""Pages for tagset conversion."""
