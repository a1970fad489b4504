"""Lists come in pages of `{results, next}`."""

from rest_framework.pagination import PageNumberPagination


class Pages(PageNumberPagination):
    page_size = 200
    page_size_query_param = "page_size"
    max_page_size = 5000
