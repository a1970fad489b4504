"""The routes of tagset conversion and zero subjects."""

urlpatterns: list = []
