"""Reads for the learned tools: tagset conversion and zero subjects."""
