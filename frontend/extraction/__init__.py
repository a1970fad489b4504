"""Pages for extraction of facts."""
