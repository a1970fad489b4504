"""Small learners over named features, stored as arrays, that several tools share."""
