"""One module for each `treemend` command."""
