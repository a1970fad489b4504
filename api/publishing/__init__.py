"""Endpoints for releases."""
