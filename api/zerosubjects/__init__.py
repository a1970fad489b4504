"""Endpoints for zero-subject detection."""
