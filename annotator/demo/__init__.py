"""The demo's sentences: everyday English and made-up statutes, all model-labelled."""
