"""The routes of agreement, audits and releases."""

urlpatterns: list = []
