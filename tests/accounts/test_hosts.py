"""The site connects only to hosts that an administrator has listed."""

import pytest

from annotator.accounts.hosts import require_allowed_host
from annotator.accounts.models import AllowedHost
from annotator.nlp.errors import InputError

ALLOWED = ["https://git.example/a", "ssh://git@GIT.example:22/a", "http://parser.example:8001/"]
REFUSED = [
    "https://other.example/",
    "https://git.example:8443/a",
    "http://parser.example/",
    "https://git.example@other.example/",
    "https://other.example\\@git.example/",
    "https://git.example.other.example/",
    "file://git.example/a",
    "https://git.example:port/",
    "git.example",
]


def test_only_listed_hosts_and_ports_pass(db):
    for name in ("Git.example", "parser.example:8001"):
        AllowedHost.objects.create(name=name)

    def passes(url):
        try:
            require_allowed_host(url)
        except InputError:
            return False
        return True

    assert [url for url in ALLOWED + REFUSED if passes(url)] == ALLOWED


def test_no_host_is_allowed_at_first(db):
    with pytest.raises(InputError, match="An administrator can add it"):
        require_allowed_host(ALLOWED[0])
