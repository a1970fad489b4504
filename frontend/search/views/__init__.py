"""Views for patterns, rules, precedents and likely errors."""
