"""Analyses of a parser's accuracy. Each gives tables that commands, the API and pages share."""
