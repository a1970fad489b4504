"""Endpoints for audits by sample."""
