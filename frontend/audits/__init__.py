"""Pages for audits by sample."""
