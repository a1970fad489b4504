"""The pages' views: check access, then call one action or query."""
