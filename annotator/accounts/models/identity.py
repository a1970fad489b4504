"""Who a person is at an OpenID Connect provider, such as their university."""

from django.db import models

from annotator.accounts.models.user import User


class Identity(models.Model):
    """Kept here rather than in django-allauth's tables, so that backups include it."""

    user = models.ForeignKey(User, models.CASCADE, "identities")
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255, help_text="The provider's lasting id for them.")

    class Meta:
        verbose_name_plural = "identities"
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_identity")]

    def __str__(self) -> str:
        return f"{self.user} at {self.issuer}"
