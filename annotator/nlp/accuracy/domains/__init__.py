"""How corpora differ, and ways to adapt a parser from one to another."""
