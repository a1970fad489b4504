"""Endpoints for tagset conversion."""
