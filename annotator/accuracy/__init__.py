"""The accuracy dashboards and the domain lab."""
