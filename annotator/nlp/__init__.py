"""Language processing in plain Python, with no Django."""
