"""Views for releases."""
