"""Pages for the accuracy dashboards and the domain lab."""
