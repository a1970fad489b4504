"""Job handlers for patterns, rules, precedents and likely errors."""
