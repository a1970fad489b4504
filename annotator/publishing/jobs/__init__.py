"""Job handlers for releases."""
