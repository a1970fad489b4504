"""Patterns, rules, precedents and likely errors."""
