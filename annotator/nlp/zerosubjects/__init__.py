"""Finds finite verbs whose subject is unexpressed, from words and tags alone."""
