"""Audits by sample."""
