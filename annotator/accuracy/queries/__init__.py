"""Reads for the accuracy dashboards and the domain lab."""
