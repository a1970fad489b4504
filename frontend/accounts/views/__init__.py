"""Views for people, projects and roles."""
