"""Routes for models, their training and scores, and the queue."""

from django.urls import path

from api.learning import lexicons, parser_models, questions

urlpatterns = [
    path(
        "projects/<int:pk>/models/", parser_models.ModelsEndpoint.as_view(), name="project-models"
    ),
    path(
        "projects/<int:pk>/evaluations/",
        parser_models.EvaluationsEndpoint.as_view(),
        name="project-evaluations",
    ),
    path("projects/<int:pk>/train/", parser_models.TrainEndpoint.as_view(), name="project-train"),
    path("projects/<int:pk>/parse/", parser_models.ParseEndpoint.as_view(), name="project-parse"),
    path(
        "projects/<int:pk>/imported-lexicon/",
        lexicons.LexiconEndpoint.as_view(),
        name="project-lexicon",
    ),
    path(
        "projects/<int:pk>/encoder/",
        parser_models.EncoderEndpoint.as_view(),
        name="project-encoder",
    ),
    path("models/<int:pk>/serve/", parser_models.ServeEndpoint.as_view(), name="model-serve"),
    path("models/<int:pk>/download/", parser_models.DownloadEndpoint.as_view(), name="download"),
    path(
        "projects/<int:pk>/questions/",
        questions.QuestionsEndpoint.as_view(),
        name="project-questions",
    ),
    path("sentences/<int:pk>/questions/answer/", questions.AnswerEndpoint.as_view(), name="answer"),
    path(
        "sentences/<int:pk>/questions/skip/", questions.SkipEndpoint.as_view(), name="skip-question"
    ),
    path(
        "sentences/<int:pk>/questions/withdraw/",
        questions.WithdrawEndpoint.as_view(),
        name="withdraw-answer",
    ),
]
