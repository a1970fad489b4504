"""How far people who annotate the same text agree."""
