"""Pages for people, projects and roles."""
