"""A local stand-in for UD's repositories on GitHub. Import the `treebank_server` fixture."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

README = """\
# Summary

License: this line is prose, and not metadata.

=== Machine-readable metadata (DO NOT REMOVE!) ================================
Data available since: UD v2.0
License: CC BY-SA 4.0
Includes text: yes
Contributors: Example Team; Sample Group
===============================================================================
"""
LICENCE = "Share alike, and give credit.\n"


class TreebankServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.base_url = f"{self.origin}/repos/UniversalDependencies"
        self.answers = {}  # by path: bytes, or a function that answers through the handler
        self.requests = []

    def publish(self, name, files):
        """Offer a treebank with a README, a licence and `files`, whose None removes either."""
        listing = [{"name": "not-to-release", "type": "dir", "size": 0, "download_url": None}]
        for file, text in ({"README.md": README, "LICENSE.txt": LICENCE} | files).items():
            if text is not None:
                path = self.file_path(name, file)
                self.answers[path] = text.encode()
                size, url = len(self.answers[path]), self.origin + path
                listing.append({"name": file, "type": "file", "size": size, "download_url": url})
        self.answers[self.listing_path(name)] = json.dumps(listing).encode()

    def listing_path(self, name):
        return f"/repos/UniversalDependencies/{name}/contents?ref=master"

    def file_path(self, name, file):
        return f"/UniversalDependencies/{name}/master/{file}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        answer = self.server.answers.get(self.path)
        if answer is None:
            self.send_error(404)
        elif callable(answer):
            answer(self)
        else:
            self.reply(200, answer)

    def reply(self, status, body, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def treebank_server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with TreebankServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
