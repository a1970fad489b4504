"""Measurements of speed and accuracy, each run as `python -m benchmarks.NAME --data DIR`."""

from annotator.config.numerics import multiply_on_one_thread

multiply_on_one_thread()
