"""Frames of who must do what."""
