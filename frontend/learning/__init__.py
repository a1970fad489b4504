"""Pages for models, their training and scores, and the queue."""
