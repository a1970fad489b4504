"""Tables of results, and spreadsheets."""
