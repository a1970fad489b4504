"""Models, their training and scores, and the queue."""
