"""Reads and writes a git repository of CoNLL-U files, with dulwich. Nothing in it is run."""
