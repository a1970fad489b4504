"""Estimates a machine-annotated corpus's accuracy from a corrected sample."""
