"""The other machines that this site may connect to, as its administrator has listed them."""

from django.core.validators import RegexValidator
from django.db import models


class AllowedHost(models.Model):
    name = models.CharField(
        max_length=255,
        unique=True,
        validators=[
            RegexValidator(
                r"^([A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(:\d{1,5})?\Z",
                "Give a host's name alone, such as github.com or parser.example.org:8001.",
            )
        ],
        help_text="Such as github.com. Add the port if it is not the usual one: example.org:8001. "
        "Any manager can then send their project's text there, by git or to a parser.",
    )

    def __str__(self) -> str:
        return self.name
