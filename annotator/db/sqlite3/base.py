"""Django's SQLite backend, in which writers take turns.

SQLite's waiters only try again now and then, so a job that writes in one short transaction after
another would keep them out until it ends. Here a writer holds a second lock while it waits. The
job needs that one to begin again, and so has to let the waiter go first.
"""

from collections.abc import Callable
from typing import Any

from django.db.backends.sqlite3 import base
from filelock import FileLock

_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
_SECONDS_BETWEEN_TRIES = 0.005
_MOST_SECONDS = 60


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        if self.connection.in_transaction or not sql.startswith(_WRITES):
            return execute(sql, *more)
        turn = FileLock(f"{self.settings_dict['NAME']}.turn")
        with turn.acquire(_MOST_SECONDS, _SECONDS_BETWEEN_TRIES):
            return execute(sql, *more)
