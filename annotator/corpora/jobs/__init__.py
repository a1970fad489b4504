"""Job handlers for corpora, their sentences and their history."""
