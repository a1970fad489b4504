"""Signs a script in by `Authorization: Token …`."""

from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from annotator.accounts.models import ApiToken, User


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        tokens = ApiToken.objects.select_related("user").filter(user__is_active=True)
        token = tokens.filter(digest=ApiToken.digest_of(key)).first()
        if token is None:
            raise AuthenticationFailed("Unknown token. Make a new one on your account page.")
        return token.user, token
