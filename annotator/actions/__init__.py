"""Every write: one function, one transaction, its history row and the job it calls for."""
