"""Links a project to a git repository, pulls from it and pushes to it."""
