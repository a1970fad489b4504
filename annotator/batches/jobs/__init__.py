"""Job handlers for changes to many trees at once."""
