"""What workers do: a handler for each kind of job. The web process never imports these."""
