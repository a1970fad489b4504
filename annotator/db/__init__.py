"""Database code that every capability uses."""
