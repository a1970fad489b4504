"""Pages for zero-subject detection."""
