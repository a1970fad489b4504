"""How sure the detector must be to call a subject zero."""

# As in Kopeć (2014), a cautious mode counts one kind of error five times.
THRESHOLDS = {"balanced": 1 / 2, "precision": 5 / 6, "recall": 1 / 6}
MODES = {"balanced": "Balanced", "precision": "High precision", "recall": "High recall"}
