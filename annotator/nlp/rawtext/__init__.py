"""From documents to text, and from text to sentences, tokens and words."""
