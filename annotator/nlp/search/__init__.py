"""Tree search in Grew's language, rewriting, learned rules and error mining."""
