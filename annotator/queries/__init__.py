"""Reads for pages and the API, and the checks of who may make them."""
