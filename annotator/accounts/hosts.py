"""Checks an address against the hosts that an administrator has allowed."""

from urllib.parse import urlsplit

from annotator.accounts.models import AllowedHost
from annotator.nlp.errors import InputError

_USUAL_PORTS = {"https": 443, "http": 80, "ssh": 22}


def require_allowed_host(url: str) -> None:
    """Call it before every connection, since an administrator can take a host off the list.

    An entry without a port allows only the scheme's usual port. Write git's `user@host:path` as
    `ssh://user@host/path` first.
    """
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port
    except ValueError:
        host = None
    # Libraries disagree on where the host ends if a backslash or white space stands before it.
    if not host or parts.scheme not in _USUAL_PORTS or any(c == "\\" or c <= " " for c in url):
        raise InputError("Give a whole address, such as https://example.org/path.")
    usual = _USUAL_PORTS[parts.scheme]
    host = f"[{host}]" if ":" in host else host
    names = [host, f"{host}:{usual}"] if port in (None, usual) else [f"{host}:{port}"]
    if not any(AllowedHost.objects.filter(name__iexact=name).exists() for name in names):
        raise InputError(
            f"This site may not connect to {names[0]}. An administrator can add it under "
            "Administration → Allowed hosts."
        )
