"""The demo's sentences: short English ones, written for Treemend and model-labelled."""
