"""The reads behind each step of an extraction."""
