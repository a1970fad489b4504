"""Commands for extraction of facts."""
