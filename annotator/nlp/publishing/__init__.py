"""The files of a released treebank, and what changed between two releases."""
