"""`treemend token`: an API token for a person."""

from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from annotator.management.installation import migrate
from annotator.nlp.errors import InputError


class Command(BaseCommand):
    help = "Print a new API token for a user."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", metavar="USER")
        parser.add_argument("--create", action="store_true", help="create the user if need be")
        parser.add_argument("--admin", action="store_true", help="make the user an administrator")

    def handle(self, *, user: str, create: bool, admin: bool, **_: Any) -> None:
        from annotator.accounts.actions.users import create_account, issue_token, make_administrator
        from annotator.accounts.models import User

        migrate()
        account = User.objects.filter(username=user).first()
        if account is None and not create:
            raise InputError(f"There is no user {user!r}; add --create to make one.")
        account = account or create_account(user)
        if admin:
            make_administrator(account)
        self.stdout.write(issue_token(account, "Made with treemend token"))
