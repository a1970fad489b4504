"""Semantic frames over dependency trees: the layer, its formats, suggestions and tables."""
