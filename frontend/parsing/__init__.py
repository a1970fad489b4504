"""Pages for using a project's parser from other tools."""
