"""The tagger and parser. Only the modules that need torch import it."""
