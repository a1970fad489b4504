"""Treemend's core: language processing, stored data, and the jobs that join them."""
