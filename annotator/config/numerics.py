"""How many threads NumPy and SciPy multiply with."""

import os


def multiply_on_one_thread() -> None:
    """Call it before either is imported.

    OpenBLAS's threads spin while they wait for each other. If another process has one of the
    cores, fitting a segmenter then takes minutes where one thread takes seconds.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
