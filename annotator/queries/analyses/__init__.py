"""The analyses of a project's data. Each is a form of choices that gives tables and examples."""
