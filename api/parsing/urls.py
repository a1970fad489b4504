"""Routes for listening and for parse keys."""

from django.urls import path

from api.parsing import keys, listening, outside_parser

urlpatterns = [
    path("sentences/<int:pk>/listen/", listening.ListenEndpoint.as_view(), name="sentence-listen"),
    path(
        "projects/<int:pk>/parse-keys/", keys.ParseKeysEndpoint.as_view(), name="project-parse-keys"
    ),
    path(
        "projects/<int:pk>/outside-parser/",
        outside_parser.OutsideParserEndpoint.as_view(),
        name="project-outside-parser",
    ),
    path("parse-keys/<int:pk>/", keys.ParseKeyEndpoint.as_view(), name="parse-key"),
]
