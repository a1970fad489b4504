"""Pages for assignments, review, threads and agreement."""
