"""Endpoints for frames of who must do what."""
