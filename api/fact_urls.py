"""The routes of extraction and frames."""

urlpatterns: list = []
