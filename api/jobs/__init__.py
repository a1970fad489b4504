"""Endpoints for background jobs."""
