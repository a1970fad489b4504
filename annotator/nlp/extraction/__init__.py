"""From a few marked sentences to a table of facts: retrieval, exploration and rules."""
