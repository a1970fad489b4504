"""Endpoints for each step of an extraction."""
