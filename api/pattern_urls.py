"""The routes of search, rules and error mining."""

urlpatterns: list = []
