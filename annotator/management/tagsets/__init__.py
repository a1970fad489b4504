"""Commands for tagset conversion."""
