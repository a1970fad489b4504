"""What every endpoint shares."""

from collections.abc import Sequence
from typing import Any, cast

from django.db.models import QuerySet
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from annotator.accounts.models import User

MAX_ID = 2**31 - 1


class Endpoint(GenericAPIView[Any]):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def body(self, serializer: type[BaseSerializer[Any]], **options: Any) -> dict[str, Any]:
        """The request's body, checked."""
        return _checked(serializer(data=self.request.data, **options))

    def query(self, serializer: type[BaseSerializer[Any]]) -> dict[str, Any]:
        """The request's query string, checked."""
        return _checked(serializer(data=self.request.query_params))

    def listing(
        self, rows: QuerySet[Any] | Sequence[Any], serializer: type[BaseSerializer[Any]]
    ) -> Response:
        page = self.paginate_queryset(rows)
        context = self.get_serializer_context()
        return self.get_paginated_response(serializer(page, many=True, context=context).data)


def whole_list(results: Any, status: int | None = None, **more: Any) -> Response:
    """Answers with a short list in the same form as a paginated one."""
    return Response({**more, "results": results, "next": None}, status)


def _checked(serializer: BaseSerializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
