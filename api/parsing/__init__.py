"""Endpoints for listening, and for the keys with which other tools parse."""
