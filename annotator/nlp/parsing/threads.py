"""Which processors the network runs on, and how they are set up."""

import ctypes
import platform
import time

import torch

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
_HAS_GLIBC = platform.libc_ver()[0] == "glibc"


def use_threads(count: int) -> None:
    """Set this process up for training and parsing. Call it once, before either."""
    torch.set_num_threads(count)
    _keep_freed_memory()


def cpu_seconds() -> float:
    """A clock for budgets that stands still while other processes have the CPU."""
    return time.process_time() / torch.get_num_threads()


def best_device() -> torch.device:
    """A CUDA GPU if there is one. An empty CUDA_VISIBLE_DEVICES hides it."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def return_freed_memory() -> None:
    """An encoder leaves holes in glibc's heap, which would grow by ten times its vectors' size."""
    if _HAS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)


def _keep_freed_memory() -> None:
    """glibc gives each step's buffers back, and faulting them in takes a quarter of a step."""
    if _HAS_GLIBC:
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        mallopt(_M_TRIM_THRESHOLD, 128 << 20)
