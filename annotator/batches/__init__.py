"""Changes to many trees at once."""
