"""Writes for people, projects and roles."""
