"""Background work. The Job table is the truth; the broker only wakes a worker."""
