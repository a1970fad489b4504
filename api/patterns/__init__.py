"""Endpoints for search, batches, rules and error mining."""
