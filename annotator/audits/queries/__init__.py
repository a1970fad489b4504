"""Reads for audits by sample."""
