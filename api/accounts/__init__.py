"""Endpoints for people, projects and roles."""
