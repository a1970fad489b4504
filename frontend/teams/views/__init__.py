"""Views for assignments, review, threads and agreement."""
