"""Forms for people, projects and roles."""
