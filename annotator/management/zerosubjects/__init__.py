"""Commands for zero-subject detection."""
