"""Opens a port for a WSGI application, for the commands that serve one."""

from typing import Any

from annotator.nlp.errors import InputError


def listen_on(host: str, port: int, application: Any, **options: Any) -> Any:
    """Returns a Waitress server, whose `run` serves until it is interrupted."""
    from waitress import create_server

    try:
        return create_server(application, host=host, port=port, threads=8, **options)
    except (OSError, OverflowError, ValueError) as error:
        raise InputError(f"Cannot listen on {host}:{port}: {error}. Choose another port.") from None
