"""A whole installation in one zip, in a form that any supported database can load."""
