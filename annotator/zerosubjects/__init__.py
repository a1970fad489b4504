"""Zero-subject detection."""
