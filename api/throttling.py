"""Stops a runaway script from crowding out other people."""

from django.conf import settings
from rest_framework.throttling import UserRateThrottle


class RequestRate(UserRateThrottle):
    """For each person, in each web process."""

    def get_rate(self) -> str:
        return f"{settings.REQUESTS_A_MINUTE}/minute"
