"""Enhanced graphs: derived from basic trees, in the conventions that a treebank shows."""
