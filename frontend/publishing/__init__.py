"""Pages for releases."""
