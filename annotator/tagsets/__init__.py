"""Tagset conversion."""
