"""The REST API: check access, then call one action or query."""
